{% set no_value = ['NULL', 'null', 'NA', 'N/A', 'n/a', 'NaN', 'nan', 'inf', '-', '#N/A', '#REF!', '#VALUE!', '#DIV/0!', '\\N'] %}

{# Text that a spreadsheet would run, or would once its apostrophes were taken for guards. #}
{% set formula = "^'*\\s*[=+@-]" %}

{% macro unquoted(text) -%}
case when regexp_full_match({{ text }}, '"([^"]|"")*"') then replace({{ text }}[2:-2], '""', '"') else {{ text }} end
{%- endmacro %}

{# Without the blanks around it, and NULL if that leaves nothing. #}
{% macro tidy(value) -%}
nullif(trim(cast({{ value }} as varchar), {{ ' \t\u00a0' | literal }}), '')
{%- endmacro %}

{# An id as text. A column of whole numbers that has passed through floats spells 7 as 7.0. #}
{% macro id_text(value) -%}
case
    when contains(cast({{ value }} as varchar), '.') then regexp_replace({{ tidy(value) }}, '^(-?\d+)\.0+$', '\1')
    else {{ tidy(value) }}
end
{%- endmacro %}

{# Without the apostrophe that engine/spreadsheet_safe.sql puts before what a spreadsheet would run. #}
{% macro unguarded(text) -%}
case when starts_with({{ text }}, '''') and regexp_matches({{ text }}, {{ formula | literal }}) then {{ text }}[2:] else {{ text }} end
{%- endmacro %}
