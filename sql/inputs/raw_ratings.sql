{# Ratings in the order they arrived. A pair may repeat. #}
{% set hint = 'not materialized' %}
select user_id, item_id, rating, rated_at, rowid as position
from {{ ref('source') }}
