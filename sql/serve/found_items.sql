{# The items whose title holds some words, most rated first. With `near`, also those that are spelled almost so. #}
{% from 'formulas/titles.sql' import without_article, without_year, words %}
with sought as (
    select {{ without_article(words(without_year('cast(wanted_item as varchar)'))) | indent(4) }} as words
    from {{ ref('arguments') }}
),

compared as (
    select
        names.item_id,
        max(
            case
                when sought.words = {{ without_article('names.words') }} then 3
                when sought.words <> '' and contains(' ' || names.words, ' ' || sought.words) then 2
                else {{ 'jaro_winkler_similarity(sought.words, %s)' % without_article('names.words') if near else 0 }}
            end
        ) as closeness
    from {{ ref('title_names') }} as names
    cross join sought
    group by names.item_id
)

select titles.item_id, titles.title, titles.year, titles.genres, coalesce(movies.n_ratings, 0) as n_ratings
from compared
inner join {{ ref('titles') }} as titles on compared.item_id = titles.item_id
left join {{ ref('known_items') }} as movies on compared.item_id = movies.item_id
where compared.closeness > 0.8
order by compared.closeness desc, n_ratings desc, titles.item_id asc
