{# Cells separated by runs of blanks, which read_csv cannot split.
   Reads: lines
   Gives: cell_0, cell_1, ..., ragged, record_no #}
{% from 'load/splitting.sql' import split %}
with parts as (
    select record_no, {{ split('line', separator, has_quotes) }} as cells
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
