{# Reduces a title to what people type: "Cité des enfants perdus, La" becomes "la cite des enfants perdus". #}
{% set articles = "the|a|an|la|le|les|l'|il|el|los|las|der|die|das|den|det|un|une|o" %}

{% macro is_wordy(id) %}regexp_matches(cast({{ id }} as varchar), '^\D+$| '){% endmacro %}
{% macro year_in(title) %}try_cast(regexp_extract({{ title }}, '\((\d{4})\)\s*$', 1) as integer){% endmacro %}

{% macro without_year(title) %}regexp_replace(lower(strip_accents(trim({{ title }}))), '\s*\(\d{4}\)$', ''){% endmacro %}

{# The main name, then each one in brackets. #}
{% macro names_in(title) -%}
list_transform(regexp_split_to_array({{ without_year(title) }}, '\s+\(|\)'), lambda part: regexp_replace(trim(part), '^a\.k\.a\. ', ''))
{%- endmacro %}

{% macro words(name) -%}
trim(regexp_replace(
    replace(regexp_replace(regexp_replace({{ name }}, {{ ('^(.*), (%s)(:.*)?$' % articles) | literal }}, '\2 \1\3'), '[''’.]', '', 'g'), '&', ' and '),
    '[^\pL\pN]+', ' ', 'g'
))
{%- endmacro %}

{% macro without_article(words) %}regexp_replace({{ words }}, '^(the|a|an) ', ''){% endmacro %}
