{# Stands in for `subjects` when one user's or item's neighbors are wanted. A user is query 0, unless read from a fit.
   Reads: arguments, known_users, known_items
   Gives: subject_no #}
{% from 'formulas/ids.sql' import as_id %}
{% set axis = model.axis %}
{% if axis == 'user' and not has('ranked_neighbors') %}
select 0 as subject_no
{% else %}
select known.{{ axis }}_no as subject_no
from {{ ref('known_%ss' % axis) }} as known
inner join {{ ref('arguments') }} as arguments
    on known.{{ axis }}_id = {{ as_id('arguments.wanted_' ~ axis, id_types | attr(axis)) }}
    {% if 'wanted_method' in question.arguments %}
where coalesce(arguments.wanted_method, {{ models[0].name | literal }}) in ({{ model.name | literal }}, {{ model.label | lower | literal }})
    {% endif %}
{% endif %}
