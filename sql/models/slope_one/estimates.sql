{# The user's mean, moved by how the item compares with those that they rated.
   Reads: baselines, tallies
   Gives: the columns of baselines, base, shift, neighbors #}
-- estimate = base + shift = user mean + shift
select baselines.*, baselines.user_mean as base, tallies.shift, tallies.neighbors
from {{ ref('baselines') }} as baselines
left join {{ ref('tallies') }} as tallies on baselines.target_no = tallies.target_no
