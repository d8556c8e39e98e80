{# The ratings to learn from, unless a split stands in. #}
{% set hint = 'not materialized' %}
select user_id, item_id, rating
from {{ ref('distinct_ratings') }}
