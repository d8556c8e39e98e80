{# Each subject's neighbors in order: what a fit stores and `similar` shows.
   Reads: weights, candidates
   Gives: subject_no, neighbor_no, rank, weight, overlap #}
{% from 'tuning/heaps.sql' import best_first with context %}
select
    subject_no,
    neighbor_no,
    cast(row_number() over (partition by subject_no order by {{ best_first() }}) as integer) as rank,
    weight,
    overlap
from {{ ref('candidates' if question.is_single and not model.pruned else 'weights') }}
