{# Stands in for `targets`: the listed items, whose ratings a list shows predicted. #}
select
    query_no * {{ [list_length or 0, summary.n_items] | min }} + rank as target_no,
    query_no,
    item_no,
    cast(null as double) as rated
from {{ ref('chosen') }}
