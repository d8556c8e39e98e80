{# read_csv numbers a rejected line without the line ends inside quoted cells. #}
select coalesce(max(record_no), {{ line_no }}) as line_no
from (select record_no from {{ ref('record_lines') }} limit 1 offset {{ line_no - 1 }}) as found
