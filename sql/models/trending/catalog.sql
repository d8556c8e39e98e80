{# The catalog by recent likes, in place of all likes.
   Reads: known_items, recency
   Gives: item_no, item_id, n_ratings, n_liked, popular_rank #}
select
    movies.item_no,
    movies.item_id,
    movies.n_ratings,
    coalesce(recency.recent_likes, 0) as n_liked,
    row_number() over (order by round(recency.recent_likes, 9) desc nulls last, movies.popular_rank asc) as popular_rank
from {{ ref('known_items') }} as movies
left join {{ ref('recency') }} as recency on movies.item_no = recency.item_no
