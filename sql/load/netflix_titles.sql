{# `id,year,title`, where the title is the rest of the line, bare commas and all.
   Reads: lines
   Gives: item_field, year_field, title_field #}
{% from 'load/splitting.sql' import unquoted %}
with parts as (
    select string_split(rtrim(line, {{ separator | literal }}), {{ separator | literal }}) as cells
    from {{ ref('lines') }}
    where record_no > {{ skip }}
),

joined as (
    select cells, array_to_string(cells[3:], {{ separator | literal }}) as title
    from parts
)

select trim(cells[1], '"') as item_field, cells[2] as year_field, {{ unquoted('title') }} as title_field
from joined
