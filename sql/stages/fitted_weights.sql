{# Stands in for `weights` when the method's pruned rows are stored. #}
{% from 'formulas/blocks.sql' import in_block %}
select subject_no as row_no, neighbor_no, overlap, weight, -rank as rank_key
from {{ ref('fitted') }}
where {{ in_block('subject_no', block) }}
{% if not from_weights %}
    and subject_no in (select questions.row_no from {{ ref('questions') }} as questions)
{% endif %}
