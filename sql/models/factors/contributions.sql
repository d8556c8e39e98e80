{# What each rating adds to one prediction: σ τ (xᵀ C x_j) residual_j, where C x takes one more solve.
   Reads: equations, both_sides, rated_factors, history, titles
   Gives: rank, neighbor_id, title, weight, rating, vote, contribution #}
{% from 'models/factors/algebra.sql' import solved %}
with for_target as materialized (
    select
        sides.deviation,
        sides.noise,
        list_transform(equations.system, lambda r, c: list_append(r[:-2], cast(sides.factors[c] as double))) as system
    from {{ ref('equations') }} as equations
    inner join {{ ref('both_sides') }} as sides on equations.query_no = sides.query_no
),

solution as materialized (
    select deviation, noise, {{ solved('system') }} as reach from for_target
),

weighted as (
    select
        rated.item_no,
        list_inner_product(solution.reach, cast(rated.factors as double[])) / solution.noise as weight,
        solution.deviation * rated.residual as vote
    from {{ ref('rated_factors') }} as rated
    cross join solution
)

select
    cast(row_number() over (order by round(abs(weighted.weight * weighted.vote), 9) desc, history.id_rank asc) as integer) as rank,
    history.item_id as neighbor_id,
    titles.title,
    weighted.weight,
    history.rating,
    weighted.vote,
    weighted.weight * weighted.vote as contribution
from weighted
inner join {{ ref('history') }} as history on weighted.item_no = history.item_no
left join {{ ref('titles') }} as titles on history.item_id = titles.item_id
