{# Stands in for `triangle` when a cluster has computed the whole matrix. #}
select * from {{ ref('similarities') }}
where neighbor_no >= row_no and neighbor_no < {{ size }}
