{# The votes that count.
   Reads: votes, candidates, weights, stored_weights
   Gives: target_no, neighbor_no, overlap, weight, vote #}
{% from 'tuning/heaps.sql' import best, best_votes with context %}
{% if model.half %}
-- The closer half of them, rounded up.
{{ best(ref('votes'), 'target_no', 'half') }}
{% elif model.k %}
-- The best {{ model.k }} of them{{ ' within each overlap' if model.per_dimension }}, by |weight|, then by larger overlap, then by smaller id.
{{ best_votes(ref('votes'), ref(model.cells(has('ranked_neighbors'))), model.per_dimension) }}
{% else %}
-- All of them count.
select * from {{ ref('votes') }}
{% endif %}
