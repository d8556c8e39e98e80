{# The mean squared gap between a rating and its baseline.
   Reads: known_items
   Gives: variance #}
-- σ² = the mean of (r − baseline)² over all ratings
select sum(baseline_norm * baseline_norm) / sum(n_ratings) as variance
from {{ ref('known_items') }}
