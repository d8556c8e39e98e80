{# How a rating becomes a vector entry. `person` and `movie` are aliases of the rows that hold their statistics. #}
{% from 'formulas/scale.sql' import grade %}

{# What a method expects before it asks any neighbor. NULL when the mean that it needs does not exist. #}
{% macro expected(center, person, movie, summary) -%}
{% if center == 'none' -%}
0e0
{%- elif center == 'global' -%}
{{ summary.mean | literal }}
{%- elif center == 'user' -%}
{{ person }}.mean
{%- elif center == 'item' -%}
{{ movie }}.mean
{%- elif center == 'baseline' -%}
({{ summary.mean | literal }} + coalesce({{ person }}.bias, 0) + coalesce({{ movie }}.bias, 0))
{%- endif %}
{%- endmacro %}

{# (rating - expected), times the item's IUF if asked #}
{% macro entry(center, iuf, rating, person, movie, summary) -%}
{% if center == 'grade' -%}
{{ grade(rating, summary) }}
{%- else -%}
({{ rating }} - {{ expected(center, person, movie, summary) }}){{ ' * %s.iuf' % movie if iuf }}
{%- endif %}
{%- endmacro %}

{# sum(rating - global mean - the other side's bias) / (n + reg), from totals, so that a pass need not read ratings. #}
{% macro bias(n, mean, other_biases, reg, summary) -%}
({{ n }} * ({{ mean }} - {{ summary.mean | literal }}) - {{ other_biases }}) / ({{ n }} + {{ reg | literal }})
{%- endmacro %}

{# Aggregate: the Euclidean length of a vector #}
{% macro norm(value) %}sqrt(sum({{ value }} * {{ value }})){% endmacro %}
