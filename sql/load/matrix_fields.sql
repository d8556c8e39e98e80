{# One row per rated cell of a matrix, whose users and items count from 1 where they have no labels.
   Reads: lines
   Gives: user_field, item_field, rating_field, ragged, record_no #}
{% from 'load/splitting.sql' import split, unguarded %}
{% set label = 'cells[%d]' % (matrix.user_at + 1) if matrix.user_at is not none %}
with parts as (
    select record_no, {{ split('line', separator, has_quotes) }} as cells
    from {{ ref('lines') }}
    {# Bare separators are a user without ratings where blanks mean unrated, and otherwise an empty row. #}
    where record_no > {{ skip }} and trim(line, {{ (' \t' ~ separator if matrix.marker else ' ') | literal }}) <> ''
),

users as (
    select
        record_no,
        {{ (unguarded(label) if guarded else label) if label else 'cast(row_number() over () as varchar)' }} as user_field,
        cells,
        len(cells) <> {{ matrix.width }} as ragged
    from parts
),

{# Most cells are the marker. Dropping those within the list is cheaper than as rows. #}
places as (
    select
        *,
        unnest(list_filter(
            generate_series({{ matrix.leading + 1 }}, greatest(len(cells), {{ matrix.leading + 1 }})),
            lambda place: ragged or cells[place] <> {{ (matrix.marker or '') | literal }}
        )) as place
    from users
),

every_cell as (
    select record_no, user_field, ragged, cells[place] as cell, place - {{ matrix.leading }} as column_no
    from places
)

select
    user_field,
    {{ 'list_extract(%s, column_no)' % bind(matrix.item_labels) if matrix.item_labels else 'cast(column_no as varchar)' }} as item_field,
    cell as rating_field,
    ragged,
    record_no
from every_cell
where
    case
        when ragged then column_no = 1
        when try_cast(replace(cell, ',', '.') as double) = try_cast({{ matrix.marker | literal }} as double) then false
        else not list_contains({{ (blanks + [(matrix.marker or '') | lower]) | literal }}, lower(trim(cell)))
    end
