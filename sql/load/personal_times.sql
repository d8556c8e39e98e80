{# When each row of one person's ratings was made. #}
{% from 'load/times.sql' import as_time %}
select
    record_no,
    {{ as_time('time_field', told_formats, formats, counts_days) | indent(4) }} as rated_at
from {{ ref('fields') }}
