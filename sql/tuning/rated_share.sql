{# The share of all ratings that are of an item in some history.
   Reads: known_items, history
   Gives: share #}
select coalesce(sum(n_ratings), 0) / {{ summary.n_ratings }} as share
from {{ ref('known_items') }}
where item_no in (select history.item_no from {{ ref('history') }} as history)
