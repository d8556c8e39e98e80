{# How many of the first times cannot be read.
   Reads: time_sample
   Gives: n_rows #}
{% from 'load/splitting.sql' import no_value %}
{% from 'load/times.sql' import as_time %}
select count(*) as n_rows
from {{ ref('time_sample') }}
where {{ as_time('time_text', told_formats, formats, counts_days) }} is null and not list_contains({{ no_value | literal }}, time_text)
