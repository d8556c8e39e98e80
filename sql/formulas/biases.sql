{# sum(rating - global mean - the other side's bias) / (n + reg), from totals, so that a pass need not read ratings. #}
{% macro bias(axis, n, mean, other_biases) -%}
{% set reg = (model or dataset).regularization | attr(axis) -%}
({{ n }} * ({{ mean }} - {{ summary.mean | literal }}) - {{ other_biases }}) / ({{ n }} + {{ reg | literal }})
{%- endmacro %}
