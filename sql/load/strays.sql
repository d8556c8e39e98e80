select count(*) as n_rows, min(rowid) as first_row
from {{ ref('staged') }}
where rating not between {{ scale.low | literal }} and {{ scale.high | literal }}
