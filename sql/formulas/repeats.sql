{# Aggregate: of a pair's ratings, the one with the latest time. If any lacks a time, the one that came last. #}
{% macro latest(rows, position) -%}
case
    when count({{ rows }}.rated_at) = count(*) then max_by({{ rows }}.rating, ({{ rows }}.rated_at, {{ rows }}.{{ position }}))
    else max_by({{ rows }}.rating, {{ rows }}.{{ position }})
end
{%- endmacro %}
