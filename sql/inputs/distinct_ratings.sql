{# One rating per user and item. Repeats are rare, so only they go through the costly aggregate. #}
{% from 'formulas/repeats.sql' import latest %}
{% set hint = 'not materialized' %}
select rated.user_id, rated.item_id, rated.rating, rated.rated_at
from {{ ref('raw_ratings') }} as rated
anti join {{ ref('repeated_pairs') }} as repeats on rated.user_id = repeats.user_id and rated.item_id = repeats.item_id
union all
select
    rated.user_id,
    rated.item_id,
    {{ latest('rated', 'position') | indent(4) }} as rating,
    {{ latest('rated', 'position', 'rated_at') | indent(4) }} as rated_at
from {{ ref('raw_ratings') }} as rated
semi join {{ ref('repeated_pairs') }} as repeats on rated.user_id = repeats.user_id and rated.item_id = repeats.item_id
group by rated.user_id, rated.item_id
