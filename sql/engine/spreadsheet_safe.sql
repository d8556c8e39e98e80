{# A table with an apostrophe before any text that a spreadsheet would run, which the reader takes off again.
   Reads: nothing
   Gives: the table's columns #}
{% from 'load/splitting.sql' import formula %}
select
{% for name, type in columns.items() %}
    {% set column = name | identifier %}
    {% if type == 'VARCHAR' or type.startswith('ENUM') %}
    case
        when regexp_matches({{ column }}, {{ formula | literal }}) and try_cast({{ column }} as double) is null then '''' || {{ column }}
        else {{ column }}
    end
    {%- else %}
    {{ column }}
    {%- endif %} as {{ (("'" if name.lstrip("'").lstrip()[:1] in ['=', '+', '-', '@'] else '') ~ name) | identifier }}{{ ',' if not loop.last }}
{% endfor %}
from {{ table }}
