{# The catalog with those facts. An item that is newer than the fit has none, and takes an odd rank between the others.
   Reads: known_items, item_facts
   Gives: item_no, item_id, n_ratings, n_liked, popular_rank, trend, recent_likes #}
{% set hint = 'not materialized' %}
select
    movies.item_no,
    movies.item_id,
    movies.n_ratings,
    movies.n_liked,
    coalesce(2 * facts.popular_rank, 2 * movies.popular_rank + 1) as popular_rank,
    facts.trend,
    coalesce(facts.recent_likes, movies.n_liked) as recent_likes
from {{ ref('known_items') }} as movies
left join {{ ref('item_facts') }} as facts on movies.item_no = facts.item_no
