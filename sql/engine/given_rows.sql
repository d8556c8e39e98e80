{# Rows from Python. `columns` maps each name to its SQL type and its values.
   Reads: nothing
   Gives: the names in `columns` #}
select
{% for name, (type, values) in columns.items() %}
    unnest(cast({{ bind(values) }} as {{ type }}[])) as {{ name | identifier }}{{ ',' if not loop.last }}
{% endfor %}
