{# h = 1 / (1 + m / 3), where m counts the user's later ratings. A dislike has no vote.
   Reads: dated_history
   Gives: query_no, item_no, item_id, id_rank, rating, vote, is_reason #}
{% from 'models/up_next/liking.sql' import share_of_scale with context %}
with counted as (
    select *, rank() over (partition by query_no order by moment desc nulls last) - 1 as later
    from {{ ref('dated_history') }}
)

select query_no, item_no, item_id, id_rank, rating, 1 / (1 + later / 3) as vote, true as is_reason
from counted
where rating >= {{ share_of_scale(0.4) }} - 1e-9
