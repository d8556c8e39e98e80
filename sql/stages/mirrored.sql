{# Stands in for `similarities` once one triangle of the symmetric matrix is stored. #}
{% from 'formulas/blocks.sql' import in_block %}
{% for row, neighbor in [('row_no', 'neighbor_no'), ('neighbor_no', 'row_no')] %}
select
    half.{{ row }} as row_no,
    half.{{ neighbor }} as neighbor_no,
    half.* exclude (row_no, neighbor_no)
from {{ ref('triangle') }} as half
where {{ in_block('half.' ~ row, block) }}
{{ 'union all' if loop.first }}
{% endfor %}
