{# Stands in for `given`: the ratings of each query's user.
   Reads: training, queries
   Gives: query_no, user_id, item_id, rating, rated_at #}
{% from 'formulas/ids.sql' import as_id %}
select queries.query_no, rated.user_id, rated.item_id, rated.rating, rated.rated_at
from {{ ref('training') }} as rated
inner join {{ ref('queries') }} as queries on rated.user_id = {{ as_id('queries.user_id', id_types.user) }}
order by queries.query_no
