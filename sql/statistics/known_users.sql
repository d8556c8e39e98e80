{% from 'formulas/vectors.sql' import bias, entry, norm %}
with sums as (
    select
        rated.user_no,
        sum(movies.bias) as item_biases,
        {{ norm(entry('user', false, 'rated.rating', 'people', 'movies', summary)) }} as user_norm,
        {{ norm(entry('user', true, 'rated.rating', 'people', 'movies', summary)) }} as user_iuf_norm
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
    {{ bias('people.n_ratings', 'people.mean', 'sums.item_biases', reg_user, summary) }} as bias,
    sums.user_norm,
    sums.user_iuf_norm
from {{ ref('user_numbers') }} as people
inner join sums on people.user_no = sums.user_no
order by people.user_no
