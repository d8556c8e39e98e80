{# A random order that depends only on the seed and the ids. hash() would change with the DuckDB version. #}
{% macro shuffled(seed, first, second) -%}
md5_number_lower(concat({{ seed | literal }}, chr(31), {{ first }}, chr(31), {{ second }}))
{%- endmacro %}
