{# Everyone who qualifies as a neighbor of a row under one similarity, with the key that ranks them. #}
{% from 'formulas/blocks.sql' import in_block %}
{% from 'formulas/ranking.sql' import rank_key %}
{% from 'formulas/similarity.sql' import usable %}
{% set weight = 'pairs.similarity_%d' % similarities.index(ranking.similarity) %}
select
    pairs.row_no,
    pairs.neighbor_no,
    pairs.overlap,
    {{ weight }} as weight,
    {{ rank_key(weight, 'pairs.overlap', 'others.id_rank', ranking.similarity, summary) }} as rank_key
from {{ ref('similarities') }} as pairs
inner join {{ ref('known_%ss' % axis) }} as others on pairs.neighbor_no = others.{{ axis }}_no
{% if dense_rows %}
inner join {{ ref('subjects') }} as subjects on pairs.row_no = subjects.row_no
{% endif %}
{% set subject = 'subjects.subject_no' if dense_rows else 'pairs.row_no' %}
{% if axis == 'user' and not stored_users %}
left join {{ ref('selves') }} as selves on {{ subject }} = selves.query_no
where pairs.neighbor_no <> coalesce(selves.user_no, -1)
{% else %}
where pairs.neighbor_no <> {{ subject }}
{% endif %}
    and {{ usable(ranking.similarity, weight) }}
{% if ranking.min_overlap > 1 %}
    and pairs.overlap >= {{ ranking.min_overlap }}
{% endif %}
