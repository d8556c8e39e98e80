{# Stands in for `given`: one stored user's ratings as they are now. #}
{% from 'formulas/repeats.sql' import latest %}
{% from 'formulas/ids.sql' import as_id, text_as_id %}
select
    0 as query_no,
    live.user_id,
    live.item_id,
    {{ latest('live', 'position') | indent(4) }} as rating
from {{ ref('raw_ratings') }} as live
{% if arguments.wanted_user is parameter %}
where live.user_id = (select {{ as_id('arguments.wanted_user', id_types.user) }} from {{ ref('arguments') }} as arguments)
{% else %}
where live.user_id = {{ text_as_id(bind(arguments.wanted_user), id_types.user) }}
{% endif %}
group by live.user_id, live.item_id
