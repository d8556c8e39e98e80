{# `people` and `movies` are the aliases of the rows that hold a user's and an item's statistics. #}

{# The rating that is expected before any neighbor is asked. #}
{% macro expected(center, people='people', movies='movies') -%}
{% if center == 'user' -%}
{{ people }}.mean
{%- elif center == 'item' -%}
{{ movies }}.mean
{%- elif center == 'baseline' -%}
({{ summary.mean | literal }} + coalesce({{ people }}.bias, 0) + coalesce({{ movies }}.bias, 0))
{%- endif %}
{%- endmacro %}

{% macro deviation(center, rating, people='people', movies='movies') -%}
{{ rating if center == 'none' else '(%s - %s)' % (rating, expected(center, people, movies)) }}
{%- endmacro %}

{# Aggregate: the Euclidean length of a vector #}
{% macro norm(value) %}sqrt(sum({{ value }}{{ '\n            ' if value | length > 60 else ' ' }}* {{ value }})){% endmacro %}
