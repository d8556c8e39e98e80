{# Aggregate: of a pair's ratings, the one with the latest time. If any lacks a time, the one that came last. #}
{% macro latest(column, position) -%}
case
    when count(rated_at) = count(*) then max_by({{ column }}, (rated_at, {{ position }}))
    else max_by({{ column }}, {{ position }})
end
{%- endmacro %}

{# Aggregate: an order-free fingerprint of ratings, in plain arithmetic so that no DuckDB version changes it. #}
{% macro checksum(id_types) -%}
{% set mixed %}({{ residue('user_id', id_types.user) }} * 48271 + {{ residue('item_id', id_types.item) }} * 69621113 + cast(rating * 1000003 as bigint)) % 2147483647{% endset -%}
cast(coalesce(sum(({{ mixed }}) * ({{ mixed }}) % 4294967291), 0) as bigint)
{%- endmacro %}

{% macro residue(id, type) -%}
{{ '(%s %% 2147483629)' % id if type == 'BIGINT' else 'cast(md5_number_lower(%s) %% 2147483629 as bigint)' % id }}
{%- endmacro %}
