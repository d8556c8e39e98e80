{# How much higher one item is rated than another, by those who rated both.
   Reads: known_ratings, subject_ratings
   Gives: neighbor_no, subject_no, overlap, difference #}
{% from 'tuning/joins.sql' import pair_join with context %}
-- difference(j, i) = the mean of r_uj − r_ui over the users u who rated both
select theirs.item_no as neighbor_no, ours.item_no as subject_no, count(*) as overlap,
    avg(ours.rating - theirs.rating) as difference
from {{ pair_join(ref('known_ratings'), ref('subject_ratings')) }}
group by theirs.item_no, ours.item_no
