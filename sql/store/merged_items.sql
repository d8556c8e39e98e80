{# Every titled or rated item. New titles win over those already there. #}
{% from 'formulas/ids.sql' import as_id %}
with candidates as (
    select item_id, cast(null as varchar) as title, cast(null as integer) as year, cast([] as varchar[]) as genres, 0 as age
    from {{ ref('known_items') }}
{% for table in title_tables %}
    union all
    select {{ as_id('item_id', id_types.item) }} as item_id, title, year, genres, {{ loop.index }} as age
    from {{ table }}
{% endfor %}
)

select distinct on (item_id) item_id, title, year, genres
from candidates
where item_id is not null
order by item_id asc, age desc
