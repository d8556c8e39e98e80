{# How many questions each subject has, and how many ratings could answer them.
   Reads: questions, known_items, profiles
   Gives: subject_no, votes, questions #}
select questions.subject_no, cast(coalesce(sum(others.n_ratings), 0) as double) as votes, count(*) as questions
from {{ ref('questions') }} as questions
{% if model.axis == 'user' %}
left join {{ ref('known_items') }} as others on questions.item_no = others.item_no
{% else %}
left join {{ ref('profiles') }} as others on questions.user_no = others.query_no
{% endif %}
group by questions.subject_no
