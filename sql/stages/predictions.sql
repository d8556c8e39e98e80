{# Stage 8: the estimate, or else the baseline, clamped to the scale. An average is a method with no neighbors. #}
{% from 'formulas/scale.sql' import clamp %}
{% from 'formulas/vectors.sql' import expected %}
{% set asks = method.kind == 'neighbors' %}
with estimated as (
    select
        targets.*,
        {{ expected(method.center, 'people', 'movies', summary) }} as expected,
        {{ expected('baseline', 'people', 'movies', summary) }} as baseline,
        {{ 'estimates.shift' if asks else '0e0' }} as shift,
        {{ 'estimates.neighbors' if asks else '0' }} as neighbors,
        {{ 'estimates.mean_overlap' if asks else 'cast(null as double)' }} as mean_overlap,
        coalesce(people.n_ratings, 0) as history_length
    from {{ ref('targets') }} as targets
    left join {{ ref('profiles') }} as people on targets.query_no = people.query_no
    left join {{ ref('known_items') }} as movies on targets.item_no = movies.item_no
{% if asks %}
    left join {{ ref('estimates') }} as estimates on targets.target_no = estimates.target_no
{% endif %}
)

select
    target_no,
    query_no,
    item_no,
    coalesce(rated, {{ clamp('coalesce(expected + shift, baseline)', summary) }}) as prediction,
    case when rated is not null then 'rated' when expected + shift is null then 'fallback' else 'model' end as source,
    cast(case when shift is null then 0 else neighbors end as integer) as neighbors,
    coalesce(rated, case when shift is not null then expected end, baseline) as base,
    mean_overlap,
    history_length
from estimated
