{# The cells of delimited text, neither sniffed nor cast: DuckDB would round a late 3.5 and turn 007 into 7.
   Reads: nothing
   Gives: cell_0, cell_1, ..., ragged, record_no #}
{% set quote = '"' if has_quotes and separator != '::' else '' %}
select *, false as ragged{{ ', row_number() over () as record_no' if numbered }}
from read_csv(
    {{ path | literal }},
    columns = { {% for at in range(width) %}'cell_{{ at }}': 'VARCHAR'{{ ', ' if not loop.last }}{% endfor %} },
    delim = {{ separator | literal }}, quote = {{ quote | literal }}, escape = {{ quote | literal }}, skip = {{ skip }},
    new_line = '\n', header = false, auto_detect = false, hive_partitioning = false, compression = 'none',
    max_line_size = {{ 2 * longest_line }}, buffer_size = {{ 2 * longest_line }},
    {# Short lines can be padded in parallel only if no quoted cell can span lines. #}
    null_padding = true, parallel = {{ (not quote) | literal }},
{% if rejects %}
    store_rejects = true, rejects_table = '{{ rejects }}', rejects_scan = '{{ rejects }}_scans'
{% else %}
    ignore_errors = true
{% endif %}
)
