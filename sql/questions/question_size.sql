{# How many people and items the targets name.
   Reads: targets
   Gives: queries, target_items #}
select
    count(distinct query_no) as queries,
    count(distinct item_no) as target_items
from {{ ref('targets') }}
