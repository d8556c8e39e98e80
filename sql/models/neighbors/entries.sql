{# How a rating becomes an entry of a vector: its deviation from what is expected, times the item's IUF if asked. #}
{% from 'formulas/centering.sql' import deviation with context %}
{% from 'tuning/sharing.sql' import for_each with context %}

{% macro entries(rating, movies) -%}
{% call(each) for_each('center') %}{{ deviation(each.center, rating, movies=movies) }} as deviation{% endcall %},
    {%+ call(each) for_each('space') %}{{ deviation(each.center, rating, movies=movies) }}{{ ' * %s.iuf' % movies if each.iuf }} as entry{% endcall %}
{%- endmacro %}

{% macro in_words() -%}
{% set centered = {'none': 'r', 'user': 'r − user mean', 'item': 'r − item mean', 'baseline': 'r − baseline'}[model.center] -%}
deviation = {{ centered }}, entry = deviation{{ ' · iuf, iuf = log10(users / raters of the item)' if model.iuf }}
{%- endmacro %}
