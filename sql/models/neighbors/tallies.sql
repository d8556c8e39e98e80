{# The weighted sum of each target's votes.
   Reads: neighbors
   Gives: target_no, total_vote, total_weight, n_votes, total_overlap if the question asks #}
{% from 'models/neighbors/weighing.sql' import totals with context %}
{% set w = {0: 'sign(weight), so that all count alike', 1: 'weight'}.get(model.amplify) or 'sign(weight)·|weight|^%g' % model.amplify %}
-- Σ w·vote and Σ|w|, where w = {{ w }}{{ ". That weights each overlap's mean vote by its Σ|w|." if model.per_dimension }}
select target_no, {{ totals() }}
from {{ ref('neighbors') }}
group by target_no
