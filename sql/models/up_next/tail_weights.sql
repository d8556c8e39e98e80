{# The best of those for each item.
   Reads: tail_candidates
   Gives: subject_no, neighbor_no, rank, weight #}
{% from 'tuning/heaps.sql' import best, best_first with context %}
with kept as (
    {{ best(ref('tail_candidates'), 'subject_no', 'most_neighbors') }}
)

select subject_no, neighbor_no, cast(row_number() over (partition by subject_no order by {{ best_first() }}) as integer) as rank, weight
from kept
