{# How many staged ratings lie outside the scale, and which is the first.
   Reads: staged
   Gives: n_rows, first_row #}
select count(*) as n_rows, min(rowid) as first_row
from {{ ref('staged') }}
where rating not between {{ scale.low | literal }} and {{ scale.high | literal }}
