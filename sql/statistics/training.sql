{# The ratings to learn from, unless a split stands in.
   Reads: distinct_ratings
   Gives: user_id, item_id, rating, rated_at #}
{% from 'formulas/scale.sql' import to_learn_from %}
{% set hint = 'not materialized' %}
-- The ratings to learn from.
select {{ to_learn_from('rated', dataset) }}
from {{ ref('distinct_ratings') }} as rated
