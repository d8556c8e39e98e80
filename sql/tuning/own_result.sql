{# One model's `columns` of a result that several may share, under the target numbers that were asked.
   Reads: result, numbered_questions
   Gives: target_no, and those columns #}
{% from 'tuning/sharing.sql' import own with context %}
select
{% for column in columns %}
    result.{{ own(column) }} as {{ column }},
{% endfor %}
    {{ 'questions.asked_no as target_no' if has('numbered_questions') else 'result.target_no' }}
from {{ ref('result') }} as result
{% if has('numbered_questions') %}
inner join {{ ref('numbered_questions') }} as questions on result.target_no = questions.target_no
{% endif %}
