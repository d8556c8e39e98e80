{# Stands in for `given`: the rows of `histories` that belong to the queries. #}
select queries.query_no, queries.user_id, histories.item_id, histories.rating
from {{ ref('histories') }} as histories
inner join {{ ref('queries') }} as queries on histories.user_id = queries.user_id
order by queries.query_no
