{# The questions with new target numbers, so that those of a block are a run and DuckDB groups their votes in an array.
   Reads: questions
   Gives: target_no, asked_no, subject_no, user_no or item_no #}
select
    cast(row_number() over (order by questions.subject_no, questions.target_no) as integer) as target_no,
    questions.target_no as asked_no,
    questions.subject_no,
    questions.{{ model.across }}_no
from {{ ref('questions') }} as questions
