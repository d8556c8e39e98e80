{# (rating - p) / (hi - p) with p = lo + (hi - lo) / 8, so that the lowest rating counts against. #}
{% macro grade(rating, summary) -%}
{% set pivot = summary.low + ((summary.high - summary.low) / 8 or -1) -%}
({{ rating }} - {{ pivot | literal }}) / {{ (summary.high - pivot) | literal }}
{%- endmacro %}
