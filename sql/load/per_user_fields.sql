{# The user on a file's first line, then `0000052:4`. The seven digits are padding, unless the id is in quotes. #}
{% from 'load/splitting.sql' import carried_down, unquoted %}
with filled as (
    select
        record_no,
        trim(line) as line,
        {{ carried_down('case when record_no in (select unnest(%s)) then record_no end' % bind(first_lines)) }} as file_start
    from {{ ref('lines') }}
),

marked as (
    select *, file_start is distinct from lag(file_start) over () as is_heading
    from filled
    where line <> ''
),

parts as (
    select
        record_no,
        is_heading,
        {{ carried_down("case when is_heading then rtrim(line, ':') end") }} as heading,
        regexp_extract(line, '^(.*?) *:([^:]*)$', ['item', 'rating']) as cells
    from marked
)

select
    {{ unquoted('heading') }} as user_field,
    case
        when regexp_full_match(cells['item'], '\d{7}') then cast(cast(cells['item'] as integer) as varchar)
        else {{ unquoted("cells['item']") }}
    end as item_field,
    cells['rating'] as rating_field,
    cells['item'] = '' as ragged,
    record_no
from parts
where not is_heading
order by record_no
