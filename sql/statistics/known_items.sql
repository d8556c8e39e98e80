{% from 'formulas/scale.sql' import liked %}
{% from 'formulas/vectors.sql' import entry, norm %}
with sums as (
    select
        rated.item_no,
        cast(count_if({{ liked('rated.rating', summary) }}) as integer) as n_liked,
        {{ norm(entry('item', false, 'rated.rating', 'people', 'movies', summary)) }} as item_norm,
        {{ norm(entry('baseline', false, 'rated.rating', 'people', 'movies', summary)) }} as baseline_norm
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
