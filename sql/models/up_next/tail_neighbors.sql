{# The best of those for each item.
   Reads: tail_candidates
   Gives: subject_no, neighbor_no, weight #}
{% from 'tuning/heaps.sql' import best with context %}
select subject_no, neighbor_no, weight from ({{ best(ref('tail_candidates'), 'subject_no', 'most_neighbors') }}) as kept
