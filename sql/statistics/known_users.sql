{# Each user's statistics.
   Reads: known_ratings, user_numbers, item_biases
   Gives: user_id, user_no, id_rank, n_ratings, mean, bias, user_norm, user_iuf_norm #}
{% from 'formulas/biases.sql' import bias with context %}
{% from 'formulas/centering.sql' import deviation, norm with context %}
-- Each user's statistics, with the length of their centered vector.
with sums as (
    select
        rated.user_no,
        sum(movies.bias) as item_biases,
        {{ norm(deviation('user', 'rated.rating')) }} as user_norm,
        {{ norm(deviation('user', 'rated.rating') ~ ' * movies.iuf') }} as user_iuf_norm
    from {{ ref('known_ratings') }} as rated
    inner join {{ ref('user_numbers') }} as people on rated.user_no = people.user_no
    inner join {{ ref('item_biases') }} as movies on rated.item_no = movies.item_no
    group by rated.user_no
)

select
    people.user_id,
    people.user_no,
    people.id_rank,
    people.n_ratings,
    people.mean,
    {{ bias('user', 'people.n_ratings', 'people.mean', 'sums.item_biases') }} as bias,
    sums.user_norm,
    sums.user_iuf_norm
from {{ ref('user_numbers') }} as people
inner join sums on people.user_no = sums.user_no
order by people.user_no
