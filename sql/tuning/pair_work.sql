{# What comparing each subject will cost, known before any pair is joined.
   Reads: known_ratings, history, subjects, known_users, known_items
   Gives: subject_no, pair_rows, entries #}
{% set new_users = model.axis == 'user' and not question.stored_users %}
{% set subject = 'rated.query_no' if new_users else 'rated.%s_no' % model.axis %}
select {{ subject }} as subject_no, cast(sum(others.n_ratings) as double) as pair_rows, count(*) as entries
from {{ ref('history' if new_users else 'known_ratings') }} as rated
inner join {{ ref('known_%ss' % model.across) }} as others on rated.{{ model.across }}_no = others.{{ model.across }}_no
semi join {{ ref('subjects') }} as subjects on {{ subject }} = subjects.subject_no
group by {{ subject }}
