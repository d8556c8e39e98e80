{# The items whose title fits what was typed. From the closest: 7 its name, 6 a phrase in it, 5 words in it, 4 its name
   but for an end, 3 the starts of words, 2 its name with a typo, and 1 words with a typo.
   Reads: sought, titles
   Gives: item_id, title, year, genres, closeness, other_year #}
{% from 'formulas/titles.sql' import has_phrase, is_typo, letters, names_in, numbers_in, run_together, words %}
{# One cheap pass over the catalog leaves few titles to take apart. The linter takes lambdas' parameters for columns. #}
with squeezed as ( -- noqa: disable=RF02
    select
        titles.item_id,
        titles.title,
        titles.year,
        titles.genres,
        concat({{ run_together('titles.title') }}, titles.year) as letters
    from {{ ref('titles') }} as titles
    where titles.title is not null
),

likely as materialized (
    select
        squeezed.*,
        list_transform({{ names_in('squeezed.title') }}, lambda name: {{ words('name') }}) as names
    from squeezed
    cross join {{ ref('sought') }} as sought
    where len(list_filter(sought.pieces, lambda piece: not contains(squeezed.letters, piece))) <= 1
),

worded as materialized (
    select likely.*, concat_ws(' ', array_to_string(likely.names[2:], ' '), likely.year) as words
    from likely
),

compared as materialized (
    select
        worded.*,
        {# Inside a word, or across a space, only a long run of letters is more than chance. #}
        list_filter(
            sought.words,
            lambda word: not (contains(' ' || worded.words, ' ' || word) or (strlen(word) >= 6 and contains(worded.letters, word)))
        ) as missing,
        len(list_filter(worded.names, lambda name: case
            when {{ is_typo('sought.letters', letters('name')) }} then {{ numbers_in('sought.phrase') }} = {{ numbers_in('name') }}
        end)) > 0 as misspelled
    from worded
    cross join {{ ref('sought') }} as sought
),

graded as (
    select
        compared.item_id,
        compared.title,
        compared.year,
        compared.genres,
        case
            when len(list_filter(compared.names, lambda name: sought.letters in ({{ letters('name') }}, replace(name, ' ', '')))) > 0 then 7
            when {{ has_phrase('compared.words', 'sought.phrase') }} then 6
            when list_has_all(string_split(compared.words, ' '), sought.words) then 5
            when
                len(compared.missing) = 0
                or (strlen(sought.letters) >= 6 and contains(compared.letters, sought.letters))
                or (strlen(sought.letters) >= 4 and starts_with(compared.letters, sought.letters))
                then case when compared.misspelled then 4 else 3 end
            when compared.misspelled then 2
            when len(compared.missing) > 1 or len({{ numbers_in('compared.missing[1]') }}) > 0 then null
            when len(list_filter(string_split(compared.words, ' '), lambda word: {{ is_typo('compared.missing[1]', 'word') }})) > 0 then 1
        end as closeness,
        sought.year is not null and sought.year is distinct from compared.year as other_year
    from compared
    cross join {{ ref('sought') }} as sought
)

select graded.*
from graded
where graded.closeness is not null
{# A typo is assumed only where nothing fits without one. #}
qualify graded.closeness > 2 or max(graded.closeness) over () <= 2
