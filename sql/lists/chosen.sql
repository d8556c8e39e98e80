{# Each query's list: by merit to nine places, then by popularity.
   Reads: scores, contenders
   Gives: query_no, item_no, item_id, score, source, estimate if the scores have it, rank #}
{% from 'tuning/lists.sql' import by_merit, list_length, possible_scores with context %}
{% set kept = 'query_no, item_no, item_id, score, source' ~ (', estimate' if model.liking else '') %}
with keyed as (
    select {{ kept }}, {{ by_merit('merit', 'popular_rank') }} as list_key
    from {{ possible_scores() }}
)

select {{ kept }}, cast(row_number() over (partition by query_no order by list_key desc) as integer) as rank
from keyed
{# Not `qualify rank`: in a LATERAL call, a column of the caller's would win over the alias. #}
qualify row_number() over (partition by query_no order by list_key desc) <= {{ list_length() }}
