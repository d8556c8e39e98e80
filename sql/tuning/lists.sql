{# How long a list may be. A number that is known when the SQL is written lets DuckDB keep a heap. #}
{% macro list_length() -%}
{{ question.length or '(select arguments.list_length from %s as arguments)' % ref('arguments') }}
{%- endmacro %}

{# Merit to nine places, then the smaller tie-breaker. In one integer, it lets DuckDB keep a small heap instead of sorting. #}
{% macro by_merit(merit, tie_breaker) -%}
cast({{ merit }} * 1e9 as bigint) * {{ summary.n_items + 1 }} - {{ tie_breaker }}
{%- endmacro %}

{# Apart from the rest of a large catalog, the most rated items are few enough to be summed in an array. #}
{% macro popular_items_apart() -%}
{% for side in (['<', '>='] if tuning.popular_items else [none]) -%}
{{ caller('item_no %s %d' % (side, tuning.popular_items) if side else 'true') }}{{ 'union all\n' if not loop.last }}
{%- endfor %}
{%- endmacro %}
