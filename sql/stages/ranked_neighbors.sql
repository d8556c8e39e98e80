{# Each subject's weights in order: what `fit` stores and `similar` shows. #}
select
    {{ 'subjects.subject_no' if dense_rows else 'weights.row_no as subject_no' }},
    weights.neighbor_no,
    cast(row_number() over (partition by weights.row_no order by weights.rank_key desc) as integer) as rank,
    weights.weight,
    weights.overlap
from {{ ref('weights') }} as weights
{% if dense_rows %}
inner join {{ ref('subjects') }} as subjects on weights.row_no = subjects.row_no
{% endif %}
