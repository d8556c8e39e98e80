{# What every predictor ends with. A model's `estimates` leave the shift NULL where it has nothing to go on.
   Reads: estimates
   Gives: target_no, query_no, item_no, history_length, prediction, source, base, neighbors, and low, high and mean_overlap if asked #}
{% from 'formulas/scale.sql' import clamp %}
{% set estimate = 'coalesce(base + shift, baseline)' %}
-- prediction = the estimate, or else the baseline, clamped to the scale. A rating that exists is returned as it is.
select target_no, query_no, item_no, history_length,
    coalesce(rated, {{ clamp(estimate, summary) }}) as prediction,
    case when rated is not null then 'rated' when base + shift is null then 'fallback' else 'model' end as source,
{% if model.has_intervals %}
    coalesce(rated, {{ clamp(estimate ~ ' - margin', summary) }}) as low,
    coalesce(rated, {{ clamp(estimate ~ ' + margin', summary) }}) as high,
{% endif %}
{% if question.with_overlaps %}
    {{ 'mean_overlap' if model.has_overlaps else 'cast(null as double) as mean_overlap' }},
{% endif %}
    coalesce(rated, case when shift is not null then base end, baseline) as base,
    cast(case when shift is null then 0 else neighbors end as integer) as neighbors
from {{ ref('estimates') }}
