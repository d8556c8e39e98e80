{# The lines on which read_csv starts a record: those that do not continue a quoted cell.
   Reads: lines
   Gives: record_no, line #}
with counted as (
    select
        record_no,
        line,
        {{ "strlen(line) - strlen(replace(line, '\"', ''))" if has_quotes and separator != '::' else '0' }} as quotes
    from {{ ref('lines') }}
)

select record_no, line
from counted
qualify (sum(quotes) over (rows unbounded preceding) - quotes) % 2 = 0
