{# What someone typed to find a title. A title that is at most one typo away lacks at most one of the `pieces`.
   Reads: arguments
   Gives: year, phrase, letters, words, pieces #}
{% from 'formulas/titles.sql' import without_article, without_year, words, year_in %}
{% set hint = 'materialized' %}
{% set text = 'left(cast(wanted_title as varchar), 200)' %}
with typed as (
    select {{ year_in(text) }} as year, {{ without_article(words(without_year(text))) }} as phrase
    from {{ ref('arguments') }}
)

select
    typed.year,
    typed.phrase,
    replace(typed.phrase, ' ', '') as letters,
    string_split(typed.phrase, ' ') as words,
    case
        when contains(typed.phrase, ' ') then string_split(typed.phrase, ' ')
        when length(typed.phrase) < 4 then [typed.phrase, typed.phrase]
        {# The letter between the halves is left out, since a swap there would spoil both. #}
        else [left(typed.phrase, length(typed.phrase) // 2), substr(typed.phrase, length(typed.phrase) // 2 + 2)]
    end as pieces
from typed
where typed.phrase <> ''
