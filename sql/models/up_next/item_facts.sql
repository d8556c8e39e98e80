{# All else that a list needs of an item, in one row. trend = √((recent ratings + 0.5) / (0.1 n + 0.5)), or NULL without times.
   Reads: known_items, recency, item_factors
   Gives: item_no, trend, recent_likes, popular_rank, factors, bias #}
select
    movies.item_no,
    case when recency.timed then sqrt((recency.recent_ratings + 0.5) / (0.1 * movies.n_ratings + 0.5)) end as trend,
    recency.recent_likes,
    cast(least(
        movies.popular_rank, row_number() over (order by round(recency.recent_likes, 9) desc, movies.popular_rank asc)
    ) as integer) as popular_rank,
    learned.factors,
    learned.bias
from {{ ref('known_items') }} as movies
inner join {{ ref('recency') }} as recency on movies.item_no = recency.item_no
inner join {{ ref('item_factors', model=model.liking) }} as learned on movies.item_no = learned.item_no
order by movies.item_no
