{# Stands in for the cells of a symmetric matrix once one triangle of it is stored.
   Reads: triangle
   Gives: subject_no, neighbor_no, and the cells' values #}
{% from 'tuning/blocks.sql' import in_block %}
{% for subject, neighbor in [('subject_no', 'neighbor_no'), ('neighbor_no', 'subject_no')] %}
select
    half.{{ subject }} as subject_no,
    half.{{ neighbor }} as neighbor_no,
    half.* exclude (subject_no, neighbor_no)
from {{ ref('triangle') }} as half
where {{ in_block('half.' ~ subject, tuning.block) }}
{{ 'union all' if loop.first }}
{% endfor %}
