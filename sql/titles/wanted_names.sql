{# Each thing wanted, with its title spelled as the catalog's names are.
   Reads: wanted
   Gives: wanted_no, item_id, imdb_no, title, year, name, words #}
{% from 'formulas/ids.sql' import text_as_id %}
{% from 'formulas/titles.sql' import without_year, words, year_in %}
select
    wanted_no,
    {{ text_as_id('id', id_types.item) }} as item_id,
    imdb_no,
    title,
    coalesce(year, {{ year_in('title') }}) as year,
    {{ without_year('title') }} as name,
    {{ words(without_year('title')) }} as words
from {{ ref('wanted') }}
