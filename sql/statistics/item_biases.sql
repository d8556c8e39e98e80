{# Ten alternating passes from zero, and each item's inverse user frequency. known_users makes the last user pass.
   Reads: item_numbers, user_numbers, known_ratings
   Gives: item_id, item_no, id_rank, n_ratings, mean, bias, iuf #}
{% from 'formulas/biases.sql' import bias with context %}
{% set passes = 10 %}
-- Ten alternating passes of: bias = Σ(r − global mean − the other side's bias) / (n + reg)
with item_pass_1 as (
    select item_no, {{ bias('item', 'n_ratings', 'mean', 0) }} as bias
    from {{ ref('item_numbers') }}
){% for pass in range(1, passes) %}{% for axis, other, number in [('user', 'item', pass), ('item', 'user', pass + 1)] %},

{{ axis }}_pass_{{ number }} as (
    select own.{{ axis }}_no, {{ bias(axis, 'own.n_ratings', 'own.mean', 'sums.biases') }} as bias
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
