{# Rows from Python, one to a line, for people to read. `columns` maps each name to its SQL type and its values. #}
{% macro written_rows(columns) -%}
{% set lists = columns.values() | map('last') | list -%}
{% if lists[0] -%}
select * from (values
{% for at in range(lists[0] | length) %}
    ({% for values in lists %}{{ bind(values[at]) }}{{ ', ' if not loop.last }}{% endfor %}){{ ',' if not loop.last }}
{% endfor %}
) as written ({{ columns | join(', ') }})
{%- else -%}
{% include 'engine/given_rows.sql' %}
{%- endif %}
{%- endmacro %}
