{# Cells separated by runs of blanks, which read_csv cannot split.
   Reads: lines
   Gives: cell_0, cell_1, ..., ragged, record_no #}
{% from 'load/splitting.sql' import unquoted %}
with parts as (
    select
        record_no,
{% if has_quotes %}
        list_transform(regexp_extract_all(line || ' ', '("[^"]*"|\S+)\s', 1), lambda cell: {{ unquoted('cell') }}) as cells
{% else %}
        list_filter(string_split(replace(line, chr(9), ' '), ' '), lambda cell: cell <> '') as cells
{% endif %}
    from {{ ref('lines') }}
    where record_no > {{ skip }} and line <> ''
)

select
{% for at in range(width) %}
    cells[{{ at + 1 }}] as cell_{{ at }},
{% endfor %}
    len(cells) > {{ width }} as ragged,
    record_no
from parts
