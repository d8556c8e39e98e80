{# Stands in for `training` beside a test file, which may repeat known ratings, as the Netflix probe does.
   Reads: distinct_ratings, asked
   Gives: user_id, item_id, rating, rated_at #}
{% from 'formulas/ids.sql' import as_id %}
{% from 'formulas/scale.sql' import to_learn_from %}
{% set hint = 'not materialized' %}
select {{ to_learn_from('rated', dataset) }}
from {{ ref('distinct_ratings') }} as rated
anti join {{ ref('asked') }} as asked
    on rated.user_id = {{ as_id('asked.user_id', id_types.user) }} and rated.item_id = {{ as_id('asked.item_id', id_types.item) }}
