{# Each item's statistics.
   Reads: known_ratings, known_users, item_biases
   Gives: item_id, item_no, id_rank, n_ratings, mean, bias, iuf, n_liked, popular_rank, item_norm, baseline_norm #}
{% from 'formulas/scale.sql' import liked %}
{% from 'formulas/centering.sql' import deviation, norm with context %}
-- Each item's statistics, with the length of its centered vector.
with sums as (
    select
        rated.item_no,
        cast(count_if({{ liked('rated.rating', summary) }}) as integer) as n_liked,
        {{ norm(deviation('item', 'rated.rating')) }} as item_norm,
        {{ norm(deviation('baseline', 'rated.rating')) }} as baseline_norm
    from {{ ref('known_ratings') }} as rated
    inner join {{ ref('known_users') }} as people on rated.user_no = people.user_no
    inner join {{ ref('item_biases') }} as movies on rated.item_no = movies.item_no
    group by rated.item_no
)

select
    movies.*,
    sums.n_liked,
    cast(row_number() over (order by sums.n_liked desc, movies.id_rank asc) as integer) as popular_rank,
    sums.item_norm,
    sums.baseline_norm
from {{ ref('item_biases') }} as movies
inner join sums on movies.item_no = sums.item_no
order by movies.item_no
