{# The items whose title agrees with that of a thing wanted, and how loosely: by a name or, failing that, by a part.
   Reads: claimed_items, title_names, titles, wanted_names
   Gives: wanted_no, item_id, looseness, way #}
{% from 'formulas/titles.sql' import has_phrase, letters, without_article, words %}
{% macro parts(name) -%}
list_transform(regexp_split_to_array({{ name }}, ': | [-–] |,? or[,:]? '), lambda part: {{ letters(words('part')) }})
{%- endmacro %}
{% macro is_part(short, long) -%}
(
    {{ has_phrase(long ~ '.words', short ~ '.bare') }}
    and (contains({{ short }}.bare, ' ') or list_contains({{ parts(long ~ '.name') }}, {{ short }}.bare))
)
{%- endmacro %}
{# The linter takes a lambda's parameter for a column. #}
with asked as ( -- noqa: disable=RF02
    select *, {{ without_article('words') }} as bare, {{ letters('words') }} as letters
    from {{ ref('wanted_names') }}
    where words <> ''
),

names as (
    select *, {{ without_article('words') }} as bare, {{ letters('words') }} as letters
    from {{ ref('title_names') }}
    where words <> ''
),

by_name as (
    select
        asked.wanted_no,
        names.item_id,
        100 * coalesce(abs(asked.year - names.year), 0) + 50 * cast(asked.bare <> names.bare as integer)
        + 10 * cast(asked.words <> names.words as integer)
        + case when names.place = 3 then 20 when lower(asked.title) = lower(names.title) then 0 else 1 end as looseness
    from asked
    inner join names on asked.letters = names.letters
    left join {{ ref('claimed_items') }} as claimed on asked.wanted_no = claimed.wanted_no and names.item_id = claimed.item_id
    where
        {# Sites often differ by a year. Among dated titles, one without a year may be any film of that name. #}
        coalesce(
            abs(asked.year - names.year) <= 1,
            asked.year is null or claimed.item_id is not null
            or (select 2 * count(titles.year) <= count(titles.title) from {{ ref('titles') }} as titles)
        )
),

unnamed as (
    select asked.*
    from asked
    anti join by_name on asked.wanted_no = by_name.wanted_no
),

by_part as (
    select unnamed.wanted_no, names.item_id
    from unnamed
    inner join names on unnamed.year = names.year
    where {{ is_part('unnamed', 'names') }} or {{ is_part('names', 'unnamed') }}
    union
    select unnamed.wanted_no, names.item_id
    from unnamed
    inner join {{ ref('claimed_items') }} as claimed on unnamed.wanted_no = claimed.wanted_no
    inner join names on claimed.item_id = names.item_id
    where
        coalesce(abs(unnamed.year - names.year) <= 1, true)
        and ({{ is_part('unnamed', 'names') }} or {{ is_part('names', 'unnamed') }})
)

select wanted_no, item_id, looseness, case when looseness < 50 then 'title' else 'near' end as way
from by_name
union all
select wanted_no, item_id, 1000 as looseness, 'part' as way
from by_part
