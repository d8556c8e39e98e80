{# The cells that could vote on some question. In a sparse matrix they are a few of those that the pair join reaches.
   Reads: questions
   Gives: subject_no, neighbor_no #}
select questions.subject_no, voters.{{ model.axis }}_no as neighbor_no
from {{ ref(tuning.asked_by) }} as voters
inner join {{ ref('questions') }} as questions on voters.{{ model.across }}_no = questions.{{ model.across }}_no
