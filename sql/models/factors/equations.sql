{# The linear system whose solution is a user's taste, as a list of rows. The pulls are stored already multiplied by Λ.
   Reads: factor_sums, priors
   Gives: query_no, system #}
{% set hint = 'materialized' %}
-- (τA + Λ) taste = τh + Λ·prior, where A = Σ x xᵀ + diag(doubt), and the prior follows from what the user rated
select query_no, list(list_append(left_side, right_side) order by factor asc) as system
from (
    select one.query_no, one.factor, list(
        priors.noise_precision * (list_inner_product(one.xs, other.xs) + case when one.factor = other.factor then one.doubt else 0 end)
        + priors.precision[one.factor][other.factor] order by other.factor asc
    ) as left_side, any_value(
        priors.noise_precision * one.h + one.pull + priors.length_pull[one.factor] * ln(1 + one.n_rated) + priors.usual_pull[one.factor]
    ) as right_side
    from {{ ref('factor_sums') }} as one
    inner join {{ ref('factor_sums') }} as other on one.query_no = other.query_no
    cross join {{ ref('priors') }} as priors
    group by one.query_no, one.factor
) as lines
group by query_no
