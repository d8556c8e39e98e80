{# Stands in for `targets` when a predictor ranks: every item that a list could hold.
   Reads: queries, allowed_items, history
   Gives: target_no, query_no, item_no, rated #}
select cast(row_number() over () as integer) as target_no, queries.query_no, allowed.item_no, cast(null as double) as rated
from {{ ref('queries') }} as queries
cross join {{ ref('allowed_items') }} as allowed
anti join {{ ref('history') }} as history on queries.query_no = history.query_no and allowed.item_no = history.item_no
