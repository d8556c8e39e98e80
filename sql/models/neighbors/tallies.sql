{# The weighted sum of each target's votes.
   Reads: neighbors
   Gives: target_no, total_vote, total_weight, n_votes, total_overlap if the question asks #}
{% from 'models/neighbors/weighing.sql' import totals with context %}
-- Σ w·vote and Σ|w|, where w = {{ {0: '1', 1: 'weight'}.get(model.amplify) or 'sign(weight)·|weight|^%g' % model.amplify }}
select target_no, {{ totals() }}
from {{ ref('neighbors') }}
group by target_no
