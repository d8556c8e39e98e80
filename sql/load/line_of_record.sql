{# read_csv passes over empty lines, so its nth record is not the nth line. #}
select coalesce(max(record_no), {{ record_no + skip }}) as line_no
from (
    select record_no from {{ ref('record_lines') }}
    where record_no > {{ skip }}{{ " and line <> ''" if width > 1 }}
    limit 1 offset {{ record_no - 1 }}
) as found
