{# Each object of a JSON array or of JSON Lines, as text.
   Reads: lines
   Gives: record_no, line #}
{% if is_array %}
select row_number() over () as record_no, cast(objects.json as varchar) as line
from read_json_objects({{ path | literal }}, format = 'array', hive_partitioning = false) as objects
{% else %}
select * from {{ ref('lines') }}
{% endif %}
