{# Stands in for `weights` when the method's pruned rows are stored. #}
{% from 'formulas/blocks.sql' import in_block %}
select subject_no as row_no, neighbor_no, overlap, weight, -rank as rank_key
from {{ ref('fitted') }}
where {{ in_block('subject_no', block) }}
{% if from_weights %}
{# Each reader's join picks its rows. Stored once for several readers, all rows would be read. #}
{% set hint = 'not materialized' %}
{% else %}
    and subject_no in (select questions.row_no from {{ ref('questions') }} as questions)
{% endif %}
