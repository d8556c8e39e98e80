{# Stands in for `targets`: the listed items, whose ratings a list shows predicted. #}
select
    row_number() over (order by query_no, item_no) as target_no,
    query_no,
    item_no,
    cast(null as double) as rated
from {{ ref('chosen') }}
