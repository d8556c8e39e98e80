{# Aggregate: of a pair's ratings, the one with the latest time. If any lacks a time, the one that came last. #}
{% macro latest(rows, position, column='rating') -%}
case
    when count({{ rows }}.rated_at) = count(*) then arg_max_null({{ rows }}.{{ column }}, ({{ rows }}.rated_at, {{ rows }}.{{ position }}))
    else arg_max_null({{ rows }}.{{ column }}, {{ rows }}.{{ position }})
end
{%- endmacro %}
