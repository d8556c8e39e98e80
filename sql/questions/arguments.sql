{# A question's arguments, read once and with no table in scope. Deeper in a macro, `recommend(user_id)` would bind
   user_id to one of the macro's own columns and give every user the same list.
   Reads: nothing
   Gives: one column for each argument #}
{% from 'formulas/ids.sql' import as_id, as_texts %}
{% set hint = 'materialized' %}
select
{% for name, value in question.arguments.items() %}
    {% if name == 'list_length' %}
    case
        when cast({{ argument(name) }} as bigint) >= 0 then least(cast({{ argument(name) }} as bigint), {{ 2 ** 31 }})
        else error('n must be 0 or more')
    end
    {%- elif name == 'wanted_user' and value is parameter %}
    case
        when alias({{ value }}) = '''' || current_user || ''''
            then error('DuckDB reads a bare `user` as current_user. Put its table first, as in people.user.')
        else {{ value }}
    end
    {%- elif name == 'wanted_item' and value is parameter and id_types.item == 'BIGINT' %}
    case
        when {{ value }} is null or {{ as_id(value, 'BIGINT') }} is not null then {{ value }}
        else error('''' || {{ value }} || ''' is not an item id. find_items() looks up a title.')
    end
    {%- elif name == 'wanted_years' and value is parameter %}
        {% set one, both = 'try_cast(%s as integer)' % value, 'try_cast(%s as integer[])' % value %}
    case
        when {{ value }} is null then null
        when {{ one }} is not null then [{{ one }}, {{ one }}]
        when len({{ both }}) = 2 and coalesce({{ both }}[1] <= {{ both }}[2], true) then cast({{ value }} as integer[])
        else error('years takes one year, or the first and the last, as in [1990, 1999].')
    end
    {%- elif name in ('wanted_genres', 'wanted_items', 'unwanted_items') %}
    {{ as_texts(value) if value is parameter else 'cast(%s as varchar[])' % argument(name) }}
    {%- else %}
    {{ argument(name) }}
    {%- endif %} as {{ name }}{{ ',' if not loop.last }}
{% endfor %}
