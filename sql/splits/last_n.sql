{# Each user's latest ratings are tested, unless that would leave them none. The seed settles equal times.
   Reads: distinct_ratings
   Gives: user_id, item_id, rating, rated_at, fold #}
{% from 'formulas/shuffle.sql' import shuffled %}
select
    user_id,
    item_id,
    rating,
    rated_at,
    cast(
        row_number() over (partition by user_id order by rated_at desc nulls last, {{ shuffled(seed, 'user_id', 'item_id') }} asc) <= {{ last }}
        and count(*) over (partition by user_id) > {{ last }} as integer
    ) as fold
from {{ ref('distinct_ratings') }}
