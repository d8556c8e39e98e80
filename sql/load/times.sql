{% from 'load/splitting.sql' import tidy %}

{#
  A time in UTC: in the format that the user gave, else a spreadsheet's count of days or an epoch number whose size
  tells its unit, else ISO, else one of `formats`.
  The patterns insist on a whole year, since DuckDB would read 01/02/03 as the year 1.
#}
{% macro as_time(field, told_formats, formats, counts_days) -%}
{% set text = 'cast(%s as varchar)' % field -%}
{% set number = 'try_cast(%s as double)' % field -%}
coalesce(
{% if told_formats %}
    case
        when {{ "regexp_matches(%s, '\\d{4}')" % text if '%Y' in told_formats[0] else 'true' }}
            then cast(try_strptime({{ tidy(field) }}, {{ told_formats | literal }}) as timestamp)
    end,
{% elif counts_days %}
    make_timestamp(try_cast(round((try_cast(replace({{ text }}, ',', '.') as double) - 25569) * 86400) * 1e6 as bigint)),
{% else %}
    case
        when {{ text }} like '____-__-__' then try_cast({{ text }} as timestamp)
        when strlen({{ text }}) <= 10 then make_timestamp(try_cast({{ number }} * 1e6 as bigint))
        else make_timestamp(try_cast({{ number }} * case
            when abs({{ number }}) < 1e11 then 1e6
            when abs({{ number }}) < 1e14 then 1e3
            when abs({{ number }}) < 1e17 then 1
            when abs({{ number }}) < 1e20 then 1e-3
        end as bigint))
    end,
{% endif %}
    case
        when regexp_matches({{ text }}, '^\s*\d{4}-\d')
            then coalesce(
                case when strlen({{ text }}) in (16, 19) then try_cast({{ text }} as timestamp) end,
                cast(try_cast({{ tidy(field) }} as timestamptz) as timestamp),
                try_strptime({{ tidy(field) }}, ['%Y-%m-%d %I:%M %p', '%Y-%m-%d %I:%M:%S %p'])
            )
{% if formats %}
        when regexp_matches({{ text }}, '\d{4}') then try_strptime({{ tidy(field) }}, {{ formats | literal }})
{% endif %}
    end
)
{%- endmacro %}
