{# Every name that an item goes by. Place 1 is the whole title, 2 its main name, and 3 an alternative.
   Reads: titles
   Gives: item_id, title, year, place, name, words #}
{% from 'formulas/titles.sql' import names_in, words %}
with listed as (
    select item_id, title, year, {{ names_in('title') }} as names
    from {{ ref('titles') }}
    where title is not null
),

named as (
    select item_id, title, year, unnest(names) as name, generate_subscripts(names, 1) as place
    from listed
)

select item_id, title, year, least(place, 3) as place, name, {{ words('name') }} as words
from named
where name <> ''
