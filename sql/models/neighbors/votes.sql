{# For each question, the neighbors who can answer it.
   Reads: questions, vectors, own_vectors, candidates, weights, stored_weights
   Gives: target_no, neighbor_no, overlap, weight, vote, and what ranks them #}
{% from 'tuning/heaps.sql' import vote_ordering with context %}
{% from 'tuning/joins.sql' import vote_join with context %}
{% from 'tuning/sharing.sql' import own with context %}
{% set hint = 'not materialized' %}
-- The neighbors {{ 'who rated the item' if model.axis == 'user' else 'that the user rated' }}. A vote is that rating{{ ', less what was expected of it' if model.center != 'none' }}.
select questions.target_no, voters.{{ model.axis }}_no as neighbor_no, cells.overlap, cells.weight, {{ own('voters.deviation') }} as vote, {{ vote_ordering() }}
from {{ vote_join(model.voters, ref(model.cells(has('ranked_neighbors'))), 'deviation') }}
