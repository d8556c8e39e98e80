{# How many staged rows have each status, and which is the first.
   Reads: staged
   Gives: status, n_rows, first_row #}
select status, count(*) as n_rows, min(rowid) as first_row
from {{ ref('staged') }}
group by status
