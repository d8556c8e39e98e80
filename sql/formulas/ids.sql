{# Ids are BIGINT when every one is a plain integer, and otherwise text: 007 is not 7. #}

{% macro plain_integer(text) -%}
case when cast(try_cast({{ text }} as bigint) as varchar) = {{ text }} then try_cast({{ text }} as bigint) end
{%- endmacro %}

{% macro text_as_id(text, type) %}{{ text if type == 'VARCHAR' else plain_integer(text) }}{% endmacro %}

{# Any value as an id of the given type, or NULL if it cannot be one. Clients that have only floats send 7.0 for 7. #}
{% macro as_id(value, type) -%}
{% set text = 'cast(%s as varchar)' % value -%}
{% set spelled = "case when typeof(%s) = 'VARCHAR' then %s else regexp_replace(%s, '\\.0+$', '') end" % (value, text, text) -%}
{% if type == 'VARCHAR' -%}
{{ spelled }}
{%- else -%}
case when typeof({{ value }}) in ('BIGINT', 'INTEGER') then try_cast({{ value }} as bigint) else {{ plain_integer(spelled) }} end
{%- endif %}
{%- endmacro %}

{# One value or a list of them, as a list of texts. NULL stays NULL. #}
{% macro as_texts(value) -%}
case
    when {{ value }} is null then null
    when typeof({{ value }}) in ('VARCHAR[]', '"NULL"[]') then try_cast({{ value }} as varchar[])
    when typeof({{ value }}) like '%]' then list_transform(try_cast({{ value }} as varchar[]), lambda number: regexp_replace(number, '\.0+$', ''))
    else [cast({{ value }} as varchar)]
end
{%- endmacro %}
