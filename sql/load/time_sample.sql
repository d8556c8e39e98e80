{# The times in the first rows, as they were written.
   Reads: fields
   Gives: time_text #}
{% from 'load/splitting.sql' import tidy %}
select {{ tidy('time_field') }} as time_text
from (select time_field from {{ ref('fields') }} limit {{ rows }}) as head
where {{ tidy('time_field') }} is not null
