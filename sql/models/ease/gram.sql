{# G = XᵀX.
   Reads: grades, subject_grades
   Gives: neighbor_no, subject_no, product #}
{% from 'tuning/joins.sql' import pair_join with context %}
select theirs.item_no as neighbor_no, ours.item_no as subject_no, sum(ours.grade * theirs.grade) as product
from {{ pair_join(ref('grades'), ref('subject_grades')) }}
group by theirs.item_no, ours.item_no
