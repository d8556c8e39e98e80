{# The listed items as `targets`, since a list shows their predicted ratings.
   Reads: chosen
   Gives: target_no, query_no, item_no, rated #}
select query_no * {{ [question.length or 0, summary.n_items] | min }} + rank as target_no, query_no, item_no, cast(null as double) as rated
from {{ ref('chosen') }}
