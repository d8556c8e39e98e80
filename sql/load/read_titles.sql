{# One row per item, with its id still as text and the year from its own column or the end of the title.
   Reads: fields
   Gives: item_id, title, year, genres #}
{% from 'load/splitting.sql' import id_text, tidy %}
with tidied as (
    select
        row_number() over () as position,
        {{ id_text('item_field') }} as item_id,
        {{ tidy('title_field') }} as title,
        {{ 'cast(year_field as varchar)' if 'year' in reads else "''" }} as year_text,
        {{ 'cast(genres_field as varchar)' if 'genres' in reads else "''" }} as genre_text
    from {{ ref('fields') }}
)

select distinct on (item_id)
    item_id,
    title,
    coalesce(
        try_cast(regexp_extract(year_text, '\d{4}') as integer),
        try_cast(regexp_extract(title, '\((\d{4})\)[^(]{0,3}(\(V\))?$', 1) as integer)
    ) as year,
    list_filter(
        coalesce(
            case when starts_with(genre_text, '[') then try_cast(genre_text as varchar[]) end,
            list_transform(regexp_split_to_array(coalesce(genre_text, ''), '[|,;]'), lambda tag: trim(tag, ' []''"'))
        ),
        lambda tag: tag not in ('', '(no genres listed)')
    ) as genres
from tidied
where item_id is not null and title is not null
order by item_id asc, position desc
