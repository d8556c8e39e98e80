{# The estimate, and half the width of its 80% interval. Only an explanation needs it split into base and shift.
   Reads: both_sides, contributions
   Gives: target_no, query_no, item_no, rated, history_length, baseline, base, shift, neighbors, margin #}
{% from 'models/factors/algebra.sql' import rating_by_factors %}
{% set estimate = rating_by_factors('sides', 'sides.taste', 'sides.factors', 'sides.bias') %}
{% set shift = '(select coalesce(sum(parts.contribution), 0) from %s as parts)' % ref('contributions') if question.explains else '0e0' %}
-- estimate = μ + σ (taste · x + item bias). 80% lie within 1.28 σ √(noise + the variance that both sides leave).
select sides.target_no, sides.query_no, sides.item_no, sides.rated, sides.history_length, 0 as neighbors,
    {{ estimate }} as baseline,
    {{ estimate }}{{ ' - ' ~ shift if question.explains }} as base,
    case when sides.is_known then {{ shift }} end as shift,
    1.2815515655446004 * sides.deviation * sqrt(sides.noise + sides.bias_variance + list_sum(list_transform(
        list_zip(sides.taste, sides.user_variances, sides.factors, sides.item_variances),
        lambda f: f[2] * (f[3] * f[3] + f[4]) + f[4] * f[1] * f[1]
    ))) as margin
from {{ ref('both_sides') }} as sides
