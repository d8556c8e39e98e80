{# How far the neighbors move the expected rating.
   Reads: baselines, tallies
   Gives: the columns of baselines, base, shift, neighbors, mean_overlap #}
{% from 'models/neighbors/weighing.sql' import weighted with context %}
{% set base = {'none': '0e0', 'user': 'user_mean', 'item': 'item_mean', 'baseline': 'baseline'}[model.center] %}
-- estimate = base + shift = {{ base | replace('_', ' ') | replace('0e0', '0') }} + Σ w·vote / {{ '(Σ|w| + %g)' % model.damping if model.damping else 'Σ|w|' }}
select baselines.*, {{ 'baselines.' if model.center != 'none' }}{{ base }} as base, {{ weighted('tallies.total_vote', 'tallies.total_weight', model.damping) }} as shift,
    tallies.n_votes as neighbors{{ ', tallies.total_overlap / tallies.n_votes as mean_overlap' if question.with_overlaps }}
from {{ ref('baselines') }} as baselines
left join {{ ref('tallies') }} as tallies on baselines.target_no = tallies.target_no{{ ' and tallies.n_votes >= %d' % model.min_neighbors if model.min_neighbors > 1 }}
