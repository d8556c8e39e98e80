{# Lines that have been given their user, before `0000052:4`. The seven digits are padding, unless in quotes.
   Reads: lines
   Gives: user_field, item_field, rating_field, ragged, record_no #}
{% from 'load/splitting.sql' import unquoted %}
with halves as (
    select record_no, string_split(line, {{ separator | literal }}) as halves
    from {{ ref('lines') }}
),

parts as (
    select record_no, halves[1] as user_field, string_split(halves[2], ':') as cells, len(halves) > 2 as ragged
    from halves
),

joined as (
    select *, case when len(cells) = 2 then cells[1] else array_to_string(cells[:-2], ':') end as item
    from parts
    where len(cells) > 1 or trim(cells[1]) <> ''
)

select
    user_field,
    case
        when regexp_full_match(item, ' *\d{7} *') then cast(cast(item as integer) as varchar)
        else {{ unquoted('trim(item)') }}
    end as item_field,
    cells[-1] as rating_field,
    ragged or len(cells) < 2 as ragged,
    record_no
from joined
