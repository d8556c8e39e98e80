{# Every titled or rated item, with the newest title, year and genres that it was given. An id in words is a title.
   Reads: known_items
   Gives: item_id, title, year, genres #}
{% from 'formulas/ids.sql' import as_id %}
{% from 'formulas/titles.sql' import is_wordy, year_in %}
with candidates as (
    select
        item_id,
        case when {{ is_wordy('item_id') }} then cast(item_id as varchar) end as title,
        {{ year_in('cast(item_id as varchar)') }} as year,
        cast([] as varchar[]) as genres,
        0 as age
    from {{ ref('known_items') }}
{% for table in title_tables %}
    union all
    select {{ as_id('item_id', id_types.item) }} as item_id, title, year, genres, {{ loop.index }} as age
    from {{ table }}
{% endfor %}
)

select
    item_id,
    max_by(title, age) as title,
    max_by(year, age) as year,
    coalesce(max_by(nullif(genres, []), age), []) as genres
from candidates
where item_id is not null
group by item_id
order by item_id
