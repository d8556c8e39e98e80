{# Stands in for `subjects` when one user's or item's neighbors are wanted. A user is query 0, unless read from a fit. #}
{% from 'formulas/ids.sql' import as_id %}
{% if axis == 'user' and not from_fit %}
select 0 as row_no, 0 as subject_no
{% else %}
select known.{{ axis }}_no as row_no, known.{{ axis }}_no as subject_no
from {{ ref('known_%ss' % axis) }} as known
inner join {{ ref('arguments') }} as arguments
    on known.{{ axis }}_id = {{ as_id('arguments.wanted_' ~ axis, id_types | attr(axis)) }}
{% endif %}
