{# The ratings of each query, with their items' statistics. item_no is NULL for an unknown item.
   Reads: given, known_items
   Gives: query_no, user_id, item_id, rating, rated_at, item_no, id_rank, mean, bias, iuf #}
-- The same ratings, with each item's number and statistics.
select given.*, movies.item_no, movies.id_rank, movies.mean, movies.bias, movies.iuf
from {{ ref('given') }} as given
left join {{ ref('known_items') }} as movies on given.item_id = movies.item_id
