{# How long a list may be. A number that is known when the SQL is written lets DuckDB keep a heap. #}
{% macro length_of(list_length, ref) -%}
{{ list_length or '(select arguments.list_length from %s as arguments)' % ref('arguments') }}
{%- endmacro %}
