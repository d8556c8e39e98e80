{# Answers under the headings, and in the order, of the file that asked for them.
   Reads: nothing
   Gives: the layout's headings #}
{% from 'load/splitting.sql' import formula %}
select
{% for column, heading in layout.headings.items() %}
    {% if columns[column] == 'VARCHAR' %}
    {# The reader would take this apostrophe for a guard. #}
    if(starts_with({{ column }}, '''') and regexp_matches({{ column }}, {{ formula | literal }}), '''', '') ||
    {% endif %}
    {{ column }} as {{ heading | identifier }}{{ ',' if not loop.last }}
{% endfor %}
from {{ table }}
