{# The weights from the inverse, in the shape of ranked_neighbors. #}
{% from 'formulas/ranking.sql' import rank_key %}
select
    weights.subject_no,
    weights.neighbor_no,
    cast(row_number() over (
        partition by weights.subject_no
        order by {{ rank_key('weights.weight', 0, 'others.id_rank', method.similarity, summary) }} desc
    ) as integer) as rank,
    weights.weight,
    cast(null as integer) as overlap
from {{ ref('inverse') }} as weights
inner join {{ ref('known_items') }} as others on weights.neighbor_no = others.item_no
qualify rank <= {{ method.keep }}
