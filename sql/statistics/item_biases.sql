{# Ten alternating passes from zero, and each item's inverse user frequency. known_users makes the last user pass. #}
{% from 'formulas/vectors.sql' import bias %}
{% set passes = 10 %}
with item_pass_1 as (
    select item_no, {{ bias('rating', 0, reg_item, summary) }} as bias
    from {{ ref('known_ratings') }}
    group by item_no
){% for pass in range(1, passes) %}{% for axis, other, reg, number in [('user', 'item', reg_user, pass), ('item', 'user', reg_item, pass + 1)] %},

{{ axis }}_pass_{{ number }} as (
    select rated.{{ axis }}_no, {{ bias('rated.rating', 'others.bias', reg, summary) }} as bias
    from {{ ref('known_ratings') }} as rated
    inner join {{ other }}_pass_{{ pass }} as others on rated.{{ other }}_no = others.{{ other }}_no
    group by rated.{{ axis }}_no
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
