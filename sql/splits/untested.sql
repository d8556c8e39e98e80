{# Stands in for `training` beside a test file, which may repeat known ratings, as the Netflix probe does. #}
{% from 'formulas/ids.sql' import as_id %}
{% set hint = 'not materialized' %}
select rated.user_id, rated.item_id, rated.rating
from {{ ref('distinct_ratings') }} as rated
anti join {{ ref('asked') }} as asked
    on rated.user_id = {{ as_id('asked.user_id', id_types.user) }} and rated.item_id = {{ as_id('asked.item_id', id_types.item) }}
