{# trend = √((recent ratings + 0.5) / (0.1 n + 0.5)), or NULL without times. An item is as popular as the better of its
   ranks by all likes and by recent ones.
   Reads: known_items, recency
   Gives: item_no, trend, recent_likes, popular_rank #}
with ranked as (
    select
        movies.item_no,
        case when recency.timed then sqrt((recency.recent_ratings + 0.5) / (0.1 * movies.n_ratings + 0.5)) end as trend,
        recency.recent_likes,
        movies.popular_rank as overall,
        row_number() over (order by round(recency.recent_likes, 9) desc, movies.popular_rank asc) as of_late
    from {{ ref('known_items') }} as movies
    inner join {{ ref('recency') }} as recency on movies.item_no = recency.item_no
)

select
    item_no,
    trend,
    recent_likes,
    cast(row_number() over (order by least(overall, of_late) asc, item_no asc) as integer) as popular_rank
from ranked
order by item_no
