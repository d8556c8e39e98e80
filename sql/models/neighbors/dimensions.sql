{# The tallies of each overlap size, which numpy weights for the per-dimension methods.
   Reads: neighbors
   Gives: target_no, and the totals of tallies #}
{% from 'models/neighbors/weighing.sql' import totals with context %}
select target_no, {{ totals() }}
from {{ ref('neighbors') }}
group by target_no, cast(overlap as double)
