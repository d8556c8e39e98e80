{# MovieLens 100K's u.item, which has one 0 or 1 per genre from the seventh column on.
   Reads: cells
   Gives: item_field, title_field, genres_field #}
{% set genres = 'Action Adventure Animation Children\'s Comedy Crime Documentary Drama Fantasy Film-Noir Horror Musical
    Mystery Romance Sci-Fi Thriller War Western'.split() %}
select
    cell_0 as item_field,
    cell_1 as title_field,
    concat_ws(
        '|',
{% for genre in genres %}
        case when trim(cell_{{ loop.index + 5 }}) = '1' then {{ genre | literal }} end{{ ',' if not loop.last }}
{% endfor %}
    ) as genres_field
from {{ ref('cells') }}
