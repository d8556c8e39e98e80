{# For an item that nobody has rated: the share of genres in common, times 10 / (10 + the years between). Then the most rated.
   Reads: arguments, titles, known_items
   Gives: rank, item_id, title, similarity, overlap, source #}
{% from 'formulas/ids.sql' import as_id %}
{% from 'tuning/lists.sql' import list_length with context %}
with unrated as (
    select titles.item_id, titles.year, coalesce(titles.genres, []) as genres
    from {{ ref('titles') }} as titles
    inner join {{ ref('arguments') }} as arguments on titles.item_id = {{ as_id('arguments.wanted_item', id_types.item) }}
    where titles.item_id not in (select movies.item_id from {{ ref('known_items') }} as movies)
),

compared as (
    select
        others.item_id,
        others.title,
        case
            when len(unrated.genres) = 0 then cast(unrated.year - others.year is not null as double)
            else len(list_intersect(others.genres, unrated.genres)) / len(list_distinct(others.genres || unrated.genres))
        end * 10 / (10 + coalesce(abs(unrated.year - others.year), 10)) as similarity
    from {{ ref('titles') }} as others
    inner join unrated on others.item_id <> unrated.item_id
)

select
    cast(row_number() over by_likeness as integer) as rank,
    compared.item_id,
    compared.title,
    compared.similarity,
    cast(null as integer) as overlap,
    'genres and year' as source
from compared
left join {{ ref('known_items') }} as movies on compared.item_id = movies.item_id
where compared.similarity > 0
window by_likeness as (order by compared.similarity desc, movies.n_ratings desc nulls last, compared.item_id asc)
qualify row_number() over by_likeness <= {{ list_length() }}
order by 1 asc
