{# For each listed item, the liked item that added most to its score. Pairing them first spares most contributions. #}
{% from 'formulas/scale.sql' import liked %}
with suspects as (
    select graded.*, chosen.rank, chosen.item_no as listed_no
    from {{ ref('graded') }} as graded
    inner join {{ ref('chosen') }} as chosen on graded.query_no = chosen.query_no
    where chosen.source = 'model' and {{ liked('graded.rating', summary) }}
)

select
    suspects.query_no,
    suspects.rank,
    max_by(suspects.item_id, cast(suspects.grade * ease.weight * 1e9 as bigint) * {{ summary.n_items }} - suspects.id_rank) as item_id
from {{ ref('ease') }} as ease
inner join suspects on ease.subject_no = suspects.item_no and ease.neighbor_no = suspects.listed_no
where ease.weight > 0
group by suspects.query_no, suspects.rank
