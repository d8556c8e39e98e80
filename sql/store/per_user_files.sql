{# The text of each user's file, with an id quoted where reading it back would otherwise change it.
   Reads: source
   Gives: contents #}
{% macro written(id) -%}
case
    when regexp_matches(cast({{ id }} as varchar), '[\n\r]') then error('A per-user file cannot hold an id with a line break.')
    when regexp_matches(cast({{ id }} as varchar), '^0\d{6}$|[^\w.@-]') then '"' || replace(cast({{ id }} as varchar), '"', '""') || '"'
    else cast({{ id }} as varchar)
end
{%- endmacro %}
select
    {{ written('user_id') }} || chr(10) || string_agg(
{% if id_types.item == 'BIGINT' %}
        case when item_id between 0 and 9999999 then printf('%07d', item_id) else cast(item_id as varchar) end
{% else %}
        {{ written('item_id') }}
{% endif %}
        || ':' || regexp_replace(cast(rating as varchar), '\.0$', '') || chr(10),
        '' order by item_id asc
    ) as contents
from {{ ref('source') }}
group by user_id
order by user_id asc
