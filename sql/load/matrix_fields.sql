{# One row per rated cell of a matrix, whose users and items count from 1 where they have no labels.
   Reads: lines
   Gives: user_field, item_field, rating_field, is_totals, ragged, record_no #}
{% from 'load/splitting.sql' import tidy, unguarded, unquoted %}
{% set gap = '\x02' if separator == '::' else separator %}
{% set gap_pattern = '[ \t]' if gap == ' ' else '[%s]' % gap %}
{% if gap == ' ' %}
    {% set cell_pattern = '[ \t]*(?:"[^"]*"|[^ \t]+)' %}
{% else %}
    {% set cell_pattern = '(?:%s[^%s]*)' % (' *"(?:[^"]|"")*" *|' if has_quotes and separator != '::' else '', gap) %}
{% endif %}
{% set filler_pattern = '\\Q%s\\E%s' % (matrix.filler, gap_pattern) if matrix.filler or gap != ' ' else '' %}
{% macro first_cell(text) -%}
{% if has_quotes or gap == ' ' -%}
regexp_extract({{ text }}, {{ ('^' ~ cell_pattern ~ gap_pattern) | literal }})[:-2]
{%- else -%}
{{ text }}[:instr({{ text }}, {{ gap | literal }}) - 1]
{%- endif %}
{%- endmacro %}
{% macro cell_text(cell) %}{{ unquoted('trim(%s)' % cell) if has_quotes else cell }}{% endmacro %}
with ended as (
    select record_no, {{ "replace(line, '::', %s)" % gap | literal if separator == '::' else 'line' }} || {{ gap | literal }} as line
    from {{ ref('lines') }}
    {# Bare separators are a user without ratings where blanks mean unrated, and otherwise an empty row. #}
    where record_no > {{ skip }} and regexp_matches(line, {{ ('[^ \t%s]' % separator if matrix.marker else '[^ ]') | literal }})
),

{# Most cells are unrated, so a line is cut into runs: one cell, and all the unrated ones that follow it. #}
cut as (
    select
        record_no,
{% if matrix.user_at is none %}
        cast(row_number() over () as varchar) as label,
{% else %}
        regexp_extract(line, {{ ('^(?:%s){%d}(%s)%s' % (cell_pattern ~ gap_pattern, matrix.user_at, cell_pattern, gap_pattern)) | literal }}, 1) as label,
{% endif %}
        list_transform(
            regexp_extract_all(line, {{ ('%s%s(?:%s)*' % (cell_pattern, gap_pattern, filler_pattern)) | literal }}),
            lambda run: { 'cell': {{ first_cell('run') }}, 'bytes': strlen(run) }
        ) as runs
    from ended
),

measured as (
    select
        record_no,
        {{ cell_text('label') }} as label,
        runs,
        list_transform(runs, lambda run: 1 + (run.bytes - strlen(run.cell) - 1) // {{ matrix.filler.encode() | length + 1 }}) as widths
    from cut
),

users as (
    select
        *,
        list_contains({{ totals | literal }}, lower({{ tidy('label') }})) as is_totals,
        list_sum(widths) as width,
        sum(list_sum(widths)) over (rows unbounded preceding) - list_sum(widths) as cells_above
    from measured
),

every_run as (
    select
        record_no,
        {{ unguarded('label') if guarded else 'label' }} as user_field,
        is_totals,
        width <> {{ matrix.width }} as ragged,
        cast(cells_above as bigint) as cells_above,
        unnest(runs).cell as cell,
        unnest(widths) as width
    from users
),

placed as (
    select
        record_no,
        user_field,
        is_totals,
        ragged,
        {{ cell_text('cell') }} as cell,
        cast(sum(width) over (rows unbounded preceding) as bigint) - width - cells_above + 1 - {{ matrix.leading }} as column_no
    from every_run
)

select
    user_field,
    {{ 'list_extract(%s, column_no)' % bind(matrix.item_labels) if matrix.item_labels else 'cast(column_no as varchar)' }} as item_field,
    cell as rating_field,
    is_totals,
    ragged,
    record_no
from placed
where
    case
        when ragged then column_no = 1 - {{ matrix.leading }}
        when column_no < 1 then false
        when try_cast(replace(cell, ',', '.') as double) = try_cast({{ matrix.marker | literal }} as double) then false
        when try_cast(cell as double) < 'inf' then true
        else not list_contains({{ (blanks + [(matrix.marker or '') | lower]) | literal }}, lower(trim(cell, {{ ' \t' | literal }})))
    end
