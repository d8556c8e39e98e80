{# Each role's cell where a row holds one rating or title, with the year added to a title that serves as an id.
   Reads: cells
   Gives: a field for each role, ragged, record_no #}
{% from 'formulas/titles.sql' import is_wordy, year_in %}
{% from 'load/splitting.sql' import unguarded %}
{% set titled = 'item' in roles and roles.get('title') == roles.item %}
{% set dated = ('user' in roles or 'user' in partition) and 'year' in roles and not personal and (titled or 'title' not in roles) %}
select
{% for role, value in partition.items() %}
    cast({{ value | literal }} as varchar) as {{ role }}_field,
{% endfor %}
{% for role, at in roles.items() %}
    {% set cell = unguarded('cell_%d' % at) if guarded else 'cell_%d' % at %}
    {% if dated and at == roles.get('item') %}
    {% set text, year = 'trim(cast(%s as varchar))' % cell, 'try_cast(cell_%d as integer)' % roles.year %}
    case
        when {{ year }} is not null and {{ year_in(text) }} is null and {{ text ~ " <> ''" if titled else is_wordy(text) }}
            then {{ text }} || ' (' || {{ year }} || ')'
        else {{ text }}
    end as {{ role }}_field,
    {% else %}
    {{ cell }} as {{ role }}_field,
    {% endif %}
{% endfor %}
    ragged{{ ', record_no' if numbered }}
from {{ ref('cells') }}
