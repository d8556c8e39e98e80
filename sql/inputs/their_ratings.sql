{# Stands in for `given`: the stored ratings of each query's user. #}
select queries.query_no, queries.user_id, histories.item_id, histories.rating
from {{ ref('distinct_ratings') }} as histories
inner join {{ ref('queries') }} as queries on histories.user_id = queries.user_id
order by queries.query_no
