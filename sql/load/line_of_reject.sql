{# The line of a record that read_csv rejected, and numbered without the line ends inside quoted cells.
   Reads: record_lines
   Gives: line_no #}
select coalesce(max(record_no), {{ line_no }}) as line_no
from (select record_no from {{ ref('record_lines') }} limit 1 offset {{ line_no - 1 }}) as found
