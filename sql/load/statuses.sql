select status, count(*) as n_rows, min(rowid) as first_row
from {{ ref('staged') }}
group by status
