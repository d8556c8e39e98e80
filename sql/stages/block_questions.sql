{% from 'formulas/blocks.sql' import in_block %}
{% set hint = 'not materialized' %}
select * from {{ ref('questions') }}
{% if block %}
{# The second bounds are redundant, but they let DuckDB group the votes in an array. #}
where {{ in_block('row_no', block) }} and question_no between {{ block.first_question }} and {{ block.last_question }}
{% endif %}
