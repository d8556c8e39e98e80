{# Reduces a title to what people type: "Cité des enfants perdus, La" becomes "la cite des enfants perdus". #}
{% set articles = "the|a|an|la|le|les|l'|il|el|los|las|der|die|das|den|det|un|une|o" %}

{% macro is_wordy(id) %}regexp_matches(cast({{ id }} as varchar), '^\D+$| '){% endmacro %}
{% macro year_in(title) %}try_cast(regexp_extract({{ title }}, '\((\d{4})\)\s*$', 1) as integer){% endmacro %}

{% macro folded(title) %}lower(strip_accents({{ title }})){% endmacro %}
{% macro without_year(title) %}regexp_replace({{ folded('trim(%s)' % title) }}, '\s*\(\d{4}\)$', ''){% endmacro %}

{# The whole title, its main name, then each one in brackets. #}
{% macro names_in(title) -%}
list_prepend({{ without_year(title) }}, list_transform(
    regexp_split_to_array({{ without_year(title) }}, '\s+\(|\)'), lambda part: regexp_replace(trim(part), '^a\.k\.a\. ', '')
))
{%- endmacro %}

{% macro article_first(name) %}regexp_replace({{ name }}, {{ ('^(.*), (%s)(:.*)?$' % articles) | literal }}, '\2 \1\3'){% endmacro %}

{% macro words(name) -%}
trim(regexp_replace(replace(regexp_replace({{ article_first(name) }}, '[''’.]', '', 'g'), '&', ' and '), '[^\pL\pN]+', ' ', 'g'))
{%- endmacro %}

{% macro without_article(words) %}regexp_replace({{ words }}, '^(the|a|an) ', ''){% endmacro %}

{# What two spellings of one name share: "the spider man" and "spiderman". #}
{% macro letters(words) %}replace({{ without_article(words) }}, ' ', ''){% endmacro %}

{# A title's letters and digits alone. `replace` drops the commonest marks in half the time that the pattern would take. #}
{% macro run_together(title) -%}
{% set marks = ' (),:' -%}
regexp_replace(
    {{ 'replace(' * marks | length }}replace({{ folded(title) }}, '&', 'and'){% for mark in marks %}, {{ mark | literal }}, ''){% endfor %},
    '[^\pL\pN]+', '', 'g'
)
{%- endmacro %}

{% macro has_phrase(words, phrase) %}contains(' ' || {{ words }} || ' ', ' ' || {{ phrase }} || ' '){% endmacro %}

{# A letter that is wrong, missing, extra, or swapped with the next. The costly distance is taken last. #}
{% macro is_typo(typed, meant) -%}
case
    when length({{ typed }}) < 4 or abs(length({{ typed }}) - length({{ meant }})) > 1 then false
    when {{ typed }}[1] <> {{ meant }}[1] and {{ typed }}[-1] <> {{ meant }}[-1] then false
    else damerau_levenshtein({{ typed }}, {{ meant }}) = 1
end
{%- endmacro %}

{# Another number, Arabic or Roman, is another film and no typo. #}
{% macro numbers_in(words) %}regexp_extract_all({{ words }}, '\d+|\b[ivx]+\b'){% endmacro %}
