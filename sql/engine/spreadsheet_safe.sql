{# A spreadsheet runs a cell that starts with = + - or @. A leading apostrophe keeps it text. #}
select
{% for name, type in columns.items() %}
    {% set column = name | identifier %}
    {% if type == 'VARCHAR' or type.startswith('ENUM') %}
    case
        when regexp_matches({{ column }}, '^\s*[=+@-]') and try_cast({{ column }} as double) is null then '''' || {{ column }}
        else {{ column }}
    end
    {%- else %}
    {{ column }}
    {%- endif %} as {{ (("'" if name[:1] in '=+-@' else '') ~ name) | identifier }}{{ ',' if not loop.last }}
{% endfor %}
from {{ table }}
