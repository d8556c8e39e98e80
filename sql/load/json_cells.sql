{# The wanted values of each JSON object.
   Reads: json_objects
   Gives: cell_0, cell_1, ..., ragged, record_no #}
{% set used = roles.values() | unique | list %}
with parts as (
    select
        record_no,
        case
            when json_valid(line) then json_extract_string(line, [
{% for at in used %}
                {{ ('/' ~ header[at] | replace('~', '~0') | replace('/', '~1')) | literal }}{{ ',' if not loop.last }}
{% endfor %}
            ])
        end as cells
    from {{ ref('json_objects') }}
    where trim(line) <> ''
)

select
{% for at in used %}
    cells[{{ loop.index }}] as cell_{{ at }},
{% endfor %}
    coalesce(list_count(cells), 0) = 0 as ragged,
    record_no
from parts
