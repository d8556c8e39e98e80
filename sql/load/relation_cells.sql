{# The cells of Parquet, a data frame or a table, which keep their types.
   Reads: nothing
   Gives: cell_0, cell_1, ..., ragged, record_no #}
select
{% for at in roles.values() | unique %}
    {{ header[at] | identifier }} as cell_{{ at }},
{% endfor %}
    false as ragged{{ ', row_number() over () as record_no' if numbered }}
from {{ relation }}
