{# The items that a list may hold, with their place by popularity. Filters apply here, before any cut. #}
{% from 'formulas/ids.sql' import as_id %}
{% if filtered %}
with unwanted as (
    select unnest(unwanted_items) as item_id from {{ ref('arguments') }}
)

select
    movies.item_no,
    movies.item_id,
    movies.n_ratings,
    movies.n_liked,
    cast(row_number() over (order by movies.popular_rank) as integer) as popular_rank
from {{ ref('known_items') }} as movies
cross join {{ ref('arguments') }} as arguments
left join unwanted on movies.item_id = {{ as_id('unwanted.item_id', id_types.item) }}
where unwanted.item_id is null and (arguments.wanted_genre is null or movies.item_id in (
    select tagged.item_id
    from (select item_id, unnest(genres) as tag from {{ ref('titles') }}) as tagged
    inner join {{ ref('arguments') }} as wanted on lower(tagged.tag) = lower(wanted.wanted_genre)
))
{% else %}
{% set hint = 'not materialized' %}
select item_no, item_id, n_ratings, n_liked, popular_rank
from {{ ref('known_items') }}
{% endif %}
