{# The stored scale, widened to hold the ratings as they are now.
   Reads: source
   Gives: low, high #}
select least(min(rating), {{ summary.low | literal }}) as low, greatest(max(rating), {{ summary.high | literal }}) as high
from {{ ref('source') }}
