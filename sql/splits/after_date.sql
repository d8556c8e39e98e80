{# The ratings from a date on are tested.
   Reads: distinct_ratings
   Gives: user_id, item_id, rating, rated_at, fold #}
select user_id, item_id, rating, rated_at, cast(rated_at >= cast({{ bind(after) }} as timestamp) as integer) as fold
from {{ ref('distinct_ratings') }}
