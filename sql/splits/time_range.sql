select count(*) - count(rated_at) as undated, min(rated_at) as earliest, max(rated_at) as latest
from {{ ref('distinct_ratings') }}
