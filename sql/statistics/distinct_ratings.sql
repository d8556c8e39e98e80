{# One rating per user and item. Repeats are rare, so only they go through the costly aggregate.
   Reads: source, repeated_pairs
   Gives: user_id, item_id, rating, rated_at #}
{% from 'formulas/repeats.sql' import latest %}
{% set hint = 'not materialized' %}
-- One rating for each user and item: the latest.
select rated.user_id, rated.item_id, rated.rating, rated.rated_at
from {{ ref('source') }} as rated
anti join {{ ref('repeated_pairs') }} as repeats on rated.user_id = repeats.user_id and rated.item_id = repeats.item_id
union all
select
    rated.user_id,
    rated.item_id,
    {{ latest('rated', 'rowid') | indent(4) }} as rating,
    {{ latest('rated', 'rowid', 'rated_at') | indent(4) }} as rated_at
from {{ ref('source') }} as rated
semi join {{ ref('repeated_pairs') }} as repeats on rated.user_id = repeats.user_id and rated.item_id = repeats.item_id
group by rated.user_id, rated.item_id
