{# The items that a filter names. A macro's caller may pass a title by mistake, which is an error.
   Reads: arguments, titles
   Gives: item_id, is_wanted #}
{% from 'formulas/ids.sql' import text_as_id %}
with named as (
{% for name in ['wanted_items', 'unwanted_items'] if name in question.arguments %}
    {% if not loop.first %}
    union all
    {% endif %}
    select unnest({{ name }}) as typed, {{ (name == 'wanted_items') | literal }} as is_wanted from {{ ref('arguments') }}
{% endfor %}
)

select {{ text_as_id('named.typed', id_types.item) }} as item_id, named.is_wanted
from named
{% if not question.in_macro %}
where named.typed is not null
{% else %}
where
    case
        when named.typed is null then false
    {% if id_types.item == 'BIGINT' %}
        when {{ text_as_id('named.typed', 'BIGINT') }} is not null then true
    {% else %}
        when
            named.typed in (select ids.item_id from {{ ref('titles') }} as ids)
            or named.typed not like '% %' and lower(named.typed) not in (
                select lower(split_part(coalesce(titles.title, ''), ' (', 1)) from {{ ref('titles') }} as titles
            ) then true
    {% endif %}
        else error('''' || named.typed || ''' is not an item id. find_items() looks up a title.')
    end
{% endif %}
