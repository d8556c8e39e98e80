{# G_ij over the users who rated i and vouch for j.
   Reads: tail_partners, subject_grades
   Gives: neighbor_no, subject_no, product #}
{% from 'tuning/joins.sql' import pair_join, beyond_the_corner with context %}
select theirs.item_no as neighbor_no, ours.item_no as subject_no, sum(ours.grade) as product
from {{ pair_join(beyond_the_corner(ref('tail_partners'), model.max_items), ref('subject_grades')) }}
group by theirs.item_no, ours.item_no
