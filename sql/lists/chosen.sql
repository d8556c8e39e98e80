{# Each query's list: by merit to nine places, then by popularity.
   Reads: scores
   Gives: query_no, item_no, item_id, score, source, rank #}
{% from 'tuning/lists.sql' import by_merit, list_length with context %}
with keyed as (
    select query_no, item_no, item_id, score, source, {{ by_merit('merit', 'place') }} as list_key
    from {{ ref('scores') }}
)

select query_no, item_no, item_id, score, source, cast(row_number() over (partition by query_no order by list_key desc) as integer) as rank
from keyed
{# Not `qualify rank`: in a LATERAL call, a column of the caller's would win over the alias. #}
qualify row_number() over (partition by query_no order by list_key desc) <= {{ list_length() }}
