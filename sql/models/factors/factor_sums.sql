{# The same numbers, turned to have one row for each factor.
   Reads: rated_factors
   Gives: query_no, factor, xs, h, doubt, pull, n_rated #}
{% set hint = 'materialized' %}
-- For each factor, over the rated items: all its values x, h = Σ x·residual, doubt = Σ variance, and Σ pull / √n
select query_no, factor, list(x order by item_no asc) as xs, sum(x * residual) as h, sum(variance) as doubt,
    sum(pull) / sqrt(count(*)) as pull, count(*) as n_rated
from (
    select query_no, item_no, residual, generate_subscripts(factors, 1) as factor, cast(unnest(factors) as double) as x,
        unnest(variances) as variance, unnest(pull) as pull
    from {{ ref('rated_factors') }}
) as cells
group by query_no, factor
