{# The mean squared gap between a rating and its baseline. #}
select sum(baseline_norm * baseline_norm) / sum(n_ratings) as variance
from {{ ref('known_items') }}
