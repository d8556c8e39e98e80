{# Formulas of the rating scale [lo, hi]. #}

{# rating >= lo + 0.7 (hi - lo), with room for rounding #}
{% macro liked(rating, summary) -%}
{{ rating }} >= {{ (summary.low + 0.7 * (summary.high - summary.low) - 1e-9) | literal }}
{%- endmacro %}

{# (rating - p) / (hi - p) with p = lo + (hi - lo) / 8, so that the lowest rating counts against. #}
{% macro grade(rating, summary) -%}
{% set pivot = summary.low + ((summary.high - summary.low) / 8 or -1) -%}
({{ rating }} - {{ pivot | literal }}) / {{ (summary.high - pivot) | literal }}
{%- endmacro %}

{# NULL would clamp to lo: fall back first. #}
{% macro clamp(value, summary) -%}
least(greatest({{ value }}, {{ summary.low | literal }}), {{ summary.high | literal }})
{%- endmacro %}
