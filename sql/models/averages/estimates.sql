{# An average asks no neighbor, so nothing shifts it.
   Reads: baselines
   Gives: the columns of baselines, base, shift, neighbors #}
-- estimate = the {{ model.name | replace('_', ' ') }}
select *, {{ summary.mean | literal if model.name == 'global_mean' else model.name }} as base, 0e0 as shift, 0 as neighbors
from {{ ref('baselines') }}
