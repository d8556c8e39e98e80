{# Of the rows of one person's ratings that match the same item, the one that counts.
   Reads: fields, matches
   Gives: item_id, record_no, rated_at #}
{% from 'formulas/repeats.sql' import latest %}
{% from 'load/times.sql' import as_time %}
with timed as (
    select
        record_no,
        {{ as_time('time_field', told_formats, formats, counts_days) }} as rated_at
    from {{ ref('fields') }}
)

select
    matches.item_id,
    {{ latest('timed', 'record_no', 'record_no') | indent(4) }} as record_no,
    {{ latest('timed', 'record_no', 'rated_at') | indent(4) }} as rated_at
from timed
inner join {{ ref('matches') }} as matches on timed.record_no = matches.record_no
group by matches.item_id
order by min(timed.record_no) asc
