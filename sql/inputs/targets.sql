{# The asked pairs in internal numbers, which are NULL for strangers. `rated` is the rating that a pair already has. #}
{% from 'formulas/ids.sql' import as_id %}
{% set item_id = as_id('pairs.item_id', id_types.item) %}
select
    cast(pairs.target_no as integer) as target_no,
    {{ 'people.user_no' if stored_users else 'pairs.query_no' }} as query_no,
    movies.item_no,
    {{ 'cast(null as double)' if held_out else 'history.rating' }} as rated
from {{ ref('pairs') }} as pairs
left join {{ ref('known_items') }} as movies on {{ item_id }} = movies.item_id
{% if stored_users %}
left join {{ ref('known_users') }} as people on {{ as_id('pairs.user_id', id_types.user) }} = people.user_id
{% endif %}
{% if stored_users and not held_out %}
left join {{ ref('history') }} as history on people.user_no = history.query_no and movies.item_no = history.item_no
{% elif not held_out %}
left join {{ ref('given') }} as history on pairs.query_no = history.query_no and {{ item_id }} = history.item_id
{% endif %}
