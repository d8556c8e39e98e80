{# The ratings that one fold tests, or for fold -1 those that new users reveal.
   Reads: split
   Gives: user_id, item_id, rating, rated_at #}
select user_id, item_id, rating, cast(null as timestamp) as rated_at
from {{ ref('split') }}
where fold = {{ fold }}
