{# Stands in for `given`: what each user with something to find is known to have rated. #}
{% from 'formulas/ids.sql' import as_id %}
select queries.query_no, known.user_id, known.item_id, known.rating
from {{ ref('training') }} as known
inner join {{ ref('queries') }} as queries on known.user_id = {{ as_id('queries.user_id', id_types.user) }}
order by queries.query_no
