{# Stands in for `given`: for each query, all of the user's other ratings.
   Reads: pairs, asked
   Gives: query_no, user_id, item_id, rating #}
select pairs.query_no, others.user_id, others.item_id, others.rating
from {{ ref('pairs') }} as pairs
inner join {{ ref('asked') }} as others on pairs.item_id <> others.item_id
order by pairs.query_no
