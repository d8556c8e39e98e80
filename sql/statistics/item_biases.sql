{# Ten alternating passes from zero, and each item's inverse user frequency. known_users makes the last user pass. #}
{% from 'formulas/vectors.sql' import bias %}
{% set passes = 10 %}
with item_pass_1 as (
    select item_no, {{ bias('n_ratings', 'mean', 0, reg_item, summary) }} as bias
    from {{ ref('item_numbers') }}
){% for pass in range(1, passes) %}{% for axis, other, reg, number in [('user', 'item', reg_user, pass), ('item', 'user', reg_item, pass + 1)] %},

{{ axis }}_pass_{{ number }} as (
    select own.{{ axis }}_no, {{ bias('own.n_ratings', 'own.mean', 'sums.biases', reg, summary) }} as bias
    from (
        select rated.{{ axis }}_no, sum(others.bias) as biases
        from {{ ref('known_ratings') }} as rated
        inner join {{ other }}_pass_{{ pass }} as others on rated.{{ other }}_no = others.{{ other }}_no
        group by rated.{{ axis }}_no
    ) as sums
    inner join {{ ref(axis ~ '_numbers') }} as own on sums.{{ axis }}_no = own.{{ axis }}_no
){% endfor %}{% endfor %}


select
    movies.item_id,
    movies.item_no,
    movies.id_rank,
    movies.n_ratings,
    movies.mean,
    biases.bias,
    log10({{ summary.n_users }} / movies.n_ratings) as iuf
from {{ ref('item_numbers') }} as movies
inner join item_pass_{{ passes }} as biases on movies.item_no = biases.item_no
