select least(min(rating), {{ summary.low | literal }}) as low, greatest(max(rating), {{ summary.high | literal }}) as high
from {{ ref('source') }}
