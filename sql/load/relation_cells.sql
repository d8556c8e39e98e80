{# Parquet, a data frame or a table. These cells keep their types. #}
select
{% for at in roles.values() | unique %}
    {{ header[at] | identifier }} as cell_{{ at }},
{% endfor %}
    false as ragged{{ ', row_number() over () as record_no' if numbered }}
from {{ relation }}
