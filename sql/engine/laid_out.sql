{# Answers under the headings, and in the order, of the file that asked for them. #}
select
{% for column, heading in layout.headings.items() %}
    {{ column }} as {{ heading | identifier }}{{ ',' if not loop.last }}
{% endfor %}
from {{ table }}
