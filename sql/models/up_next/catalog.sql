{# The catalog with those facts. An item that is newer than the fit has none.
   Reads: known_items, item_facts
   Gives: item_no, item_id, n_ratings, n_liked, popular_rank, trend, recent_likes, factors, bias #}
{% set hint = 'not materialized' %}
select
    movies.item_no,
    movies.item_id,
    movies.n_ratings,
    movies.n_liked,
    coalesce(facts.popular_rank, movies.popular_rank) as popular_rank,
    facts.trend,
    coalesce(facts.recent_likes, movies.n_liked) as recent_likes,
    facts.factors,
    facts.bias
from {{ ref('known_items') }} as movies
left join {{ ref('item_facts') }} as facts on movies.item_no = facts.item_no
