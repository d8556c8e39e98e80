{# The line of read_csv's nth record, which passes over empty lines.
   Reads: record_lines
   Gives: line_no #}
select coalesce(max(record_no), {{ record_no + skip }}) as line_no
from (
    select record_no from {{ ref('record_lines') }}
    where record_no > {{ skip }}{{ " and line <> ''" if width > 1 }}
    limit 1 offset {{ record_no - 1 }}
) as found
