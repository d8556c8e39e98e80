{# The pairs that have several ratings.
   Reads: source
   Gives: user_id, item_id #}
-- The pairs that have several ratings.
select user_id, item_id
from {{ ref('source') }}
group by user_id, item_id
having count(*) > 1
