{#
  The items that best fit each row of `wanted`: by IMDb id, by item id, by exact title, then by ever looser names.
  Several rows for one wanted_no mean that it is ambiguous. Exports often differ from a catalog by a year.
#}
{% from 'formulas/ids.sql' import as_id %}
{% from 'formulas/titles.sql' import without_article, without_year, words, year_in %}
with spelled as (
    select wanted_no, name, coalesce(year, {{ year_in('name') }}) as year, {{ words(without_year('name')) | indent(4) }} as words
    from {{ ref('wanted') }}
),

matches as (
    select wanted.wanted_no, titles.item_id, 0 as looseness
    from {{ ref('wanted') }} as wanted
    inner join {{ ref('imdb_numbers') }} as links on wanted.imdb_no = links.imdb_no
    inner join {{ ref('titles') }} as titles on links.item_id = titles.item_id
    union all
    select wanted.wanted_no, titles.item_id, 1 as looseness
    from {{ ref('wanted') }} as wanted
    inner join {{ ref('titles') }} as titles on {{ as_id('wanted.name', id_types.item) }} = titles.item_id
    where wanted.may_be_id
    union all
    select
        spelled.wanted_no,
        names.item_id,
        2 + 100 * coalesce(abs(spelled.year - names.year), 0) + 10 * cast(spelled.words <> names.words as integer)
        + case when names.place = 3 then 20 when lower(spelled.name) = lower(names.title) then 0 else 1 end as looseness
    from spelled
    inner join {{ ref('title_names') }} as names on {{ without_article('spelled.words') }} = {{ without_article('names.words') }}
    where spelled.words <> '' and coalesce(abs(spelled.year - names.year), 0) <= 1
)

select distinct matches.wanted_no, titles.item_id, titles.title, titles.year
from matches
inner join {{ ref('titles') }} as titles on matches.item_id = titles.item_id
qualify matches.looseness = min(matches.looseness) over (partition by matches.wanted_no)
order by matches.wanted_no, titles.item_id
