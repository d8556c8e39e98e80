{# Stands in for `training`. #}
{% set hint = 'not materialized' %}
select user_id, item_id, rating
from {{ ref('split') }}
where fold not in (-1, {{ fold }})
