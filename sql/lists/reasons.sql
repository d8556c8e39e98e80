{# For each listed item, the liked item that added most to its score. #}
{% from 'formulas/scale.sql' import liked %}
select
    chosen.query_no,
    chosen.item_no,
    max_by(sources.item_id, cast(parts.contribution * 1e9 as bigint) * {{ summary.n_items }} - sources.id_rank) as item_id
from {{ ref('contributions') }} as parts
inner join {{ ref('chosen') }} as chosen on parts.query_no = chosen.query_no and parts.item_no = chosen.item_no
inner join {{ ref('known_items') }} as sources on parts.source_no = sources.item_no
where chosen.source = 'model' and parts.contribution > 0 and {{ liked('parts.rating', summary) }}
group by chosen.query_no, chosen.item_no
