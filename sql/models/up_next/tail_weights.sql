{# The best of those for each item.
   Reads: tail_candidates
   Gives: subject_no, neighbor_no, weight #}
{% from 'tuning/heaps.sql' import best, best_first with context %}
with kept as (
    {{ best(ref('tail_candidates'), 'subject_no', model.keep) }}
),

placed as (
    select *, row_number() over (partition by subject_no order by {{ best_first() }}) as tail_place from kept
)

select subject_no, neighbor_no, weight from placed
where tail_place <= most_neighbors
