{# The asked pairs in internal numbers, which are NULL for strangers. `rated` is the rating that a pair already has.
   Reads: pairs, known_items, known_users, history, given
   Gives: target_no, query_no, item_no, rated #}
{% from 'formulas/ids.sql' import as_id %}
{% macro id_of(axis) -%}
{{ 'pairs.%s_id' % axis if question.pair_types and question.pair_types | attr(axis) == id_types | attr(axis) else as_id('pairs.%s_id' % axis, id_types | attr(axis)) }}
{%- endmacro %}
-- The same pairs by internal number, with the rating that a pair has already, if any.
select pairs.target_no, {{ 'people.user_no as query_no' if question.stored_users else 'pairs.query_no' }}, movies.item_no, {{ 'cast(null as double)' if question.held_out else 'history.rating' }} as rated
from {{ ref('pairs') }} as pairs
left join {{ ref('known_items') }} as movies on {{ id_of('item') }} = movies.item_id
{% if question.stored_users %}
left join {{ ref('known_users') }} as people on {{ id_of('user') }} = people.user_id
{% endif %}
{% if question.stored_users and not question.held_out %}
left join {{ ref('history') }} as history on people.user_no = history.query_no and movies.item_no = history.item_no
{% elif not question.held_out %}
left join {{ ref('given') }} as history on pairs.query_no = history.query_no and {{ id_of('item') }} = history.item_id
{% endif %}
