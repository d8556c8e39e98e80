{# Each role's cell, for the layouts with one rating or title a row. Where titles are the ids, the year tells remakes apart. #}
{% from 'formulas/titles.sql' import is_wordy, year_in %}
{% set titled = roles.get('title') == roles.item %}
{% set dated = 'user' in roles and 'year' in roles and not personal and (titled or 'title' not in roles) %}
select
{% for role, at in roles.items() %}
    {% if dated and at == roles.item %}
    {% set text, year = 'trim(cast(cell_%d as varchar))' % at, 'try_cast(cell_%d as integer)' % roles.year %}
    case
        when {{ year }} is not null and {{ year_in(text) }} is null and {{ text ~ " <> ''" if titled else is_wordy(text) }}
            then {{ text }} || ' (' || {{ year }} || ')'
        else {{ text }}
    end as {{ role }}_field,
    {% else %}
    cell_{{ at }} as {{ role }}_field,
    {% endif %}
{% endfor %}
    ragged{{ ', record_no' if numbered }}
from {{ ref('cells') }}
