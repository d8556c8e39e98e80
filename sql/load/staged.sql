{# Every row of a sheet, cast, with a status that says what is wrong with it (clean rows take the first branches).
   Reads: fields
   Gives: user_id, item_id, rating, rated_at, status #}
{% from 'formulas/ids.sql' import as_id, plain_integer %}
{% from 'load/splitting.sql' import id_text, no_value, tidy %}
{% from 'load/times.sql' import as_time %}
{% macro rounded(role) %}regexp_full_match(cast({{ role }}_field as varchar), '\d([.,]\d+)?E\+\d+'){% endmacro %}
with parsed as (
    select
        *,
{% for role in ['user', 'item'] %}
    {% set field, type = role ~ '_field', id_types[loop.index0] %}
    {% if role in types and types[role] != 'VARCHAR' %}
        {{ as_id(field, type) }} as {{ role }}_id,
    {% elif type == 'BIGINT' %}
        coalesce({{ plain_integer(field) }}, {{ plain_integer(id_text(field)) }}) as {{ role }}_id,
    {% else %}
        {{ id_text(field) }} as {{ role }}_id,
    {% endif %}
{% endfor %}
{% if 'rating' in reads %}
        {# Through text, a 32-bit 3.7 stays 3.7. #}
        {% set exact = types.get('rating', 'VARCHAR') != 'FLOAT' %}
        coalesce(
            try_cast({{ 'rating_field' if exact else 'cast(rating_field as varchar)' }} as double),
            try_cast(translate({{ tidy('rating_field') }}, {{ ',\u2212' | literal }}, '.-') as double)
        ) as rating,
{% else %}
        cast({{ 1 if counts else 'null' }} as double) as rating,
{% endif %}
        {{ as_time('time_field', told_formats, formats, counts_days) if 'time' in reads else 'cast(null as timestamp)' }} as rated_at
    from {{ ref('fields') }}
)

{% set rating_text = tidy('rating_field') if 'rating' in reads else 'null' %}
{% set unrated = 'coalesce(%s = %s or rating = try_cast(%s as double), false)' % (rating_text, missing | literal, missing | literal) if missing is not none else 'false' %}
select
    user_id,
    item_id,
    {{ 'rating + 0' if needs_rating else 'case when %s then null else rating + 0 end' % unrated }} as rating,
    rated_at,
    cast(case
        when ragged then {{ Status.RAGGED.value }}
        when user_id is null and coalesce({{ tidy('user_field') }}, {{ tidy('item_field') }}, {{ rating_text }}) is null
            then {{ Status.UNRATED.value }}
{% if matrix is defined %}
        when is_totals then {{ Status.TOTALS.value }}
{% endif %}
{% if missing is not none %}
        when {{ unrated if needs_rating else 'false' }} then {{ Status.UNRATED.value }}
{% endif %}
{% if 'rating' in reads %}
        when rating is null and {{ rating_text }} is null and {{ needs_rating | literal }} then {{ Status.NO_RATING.value }}
        when not coalesce(abs(rating) < 1e9, {{ rating_text }} is null or {{ unrated }}) then {{ Status.BAD_RATING.value }}
{% endif %}
{% if counts %}
        when rating = 0 then {{ Status.UNRATED.value }}
        when rating < 0 then {{ Status.NEGATIVE_COUNT.value }}
{% endif %}
{% if 'time' in reads %}
        when rated_at is null and not list_contains({{ no_value | literal }}, {{ tidy('time_field') }}) then {{ Status.BAD_TIME.value }}
{% endif %}
        when user_id is not null and item_id is not null then {{ Status.GOOD.value }}
{% for role, absent in [('user', Status.NO_USER), ('item', Status.NO_ITEM)] %}
        when {{ role }}_id is null and coalesce(list_contains({{ no_value | literal }}, {{ tidy(role ~ '_field') }}), true) then {{ absent.value }}
{% endfor %}
        when {{ rounded('user') }} or {{ rounded('item') }} then {{ Status.ROUNDED_ID.value }}
        when user_id is null then {{ Status.TEXT_USER.value }}
        else {{ Status.TEXT_ITEM.value }}
    end as tinyint) as status
from parsed
