{# Stands in for `questions` in a block. The second bounds are redundant, but they tell DuckDB the size of the array.
   Reads: numbered_questions
   Gives: target_no, subject_no, user_no or item_no #}
{% from 'tuning/blocks.sql' import in_block %}
{% set hint = 'not materialized' %}
select * from {{ ref('numbered_questions') }}
where {{ in_block('subject_no', tuning.block) }} and target_no between {{ tuning.block.first_question }} and {{ tuning.block.last_question }}
