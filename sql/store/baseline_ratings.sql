{# The ratings of a serving copy that the database knows of. The copy's ids may have become text since. #}
{% set hint = 'not materialized' %}
with {% for stage in ['taken_from_copy', 'exported_ratings'] %}{{ stage }}_typed as (
    select cast(user_id as {{ id_types.user }}) as user_id, cast(item_id as {{ id_types.item }}) as item_id, rating
    from {{ ref(stage) }}
){{ ',' if loop.first }}

{% endfor %}
select * from taken_from_copy_typed
union all
select exported.*
from exported_ratings_typed as exported
anti join taken_from_copy_typed as taken on exported.user_id = taken.user_id and exported.item_id = taken.item_id
