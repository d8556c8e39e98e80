{# A table without NaN or infinity, which JSON lacks.
   Reads: nothing
   Gives: the table's columns #}
select
{% for name, type in columns.items() %}
    {% set column = name | identifier %}
    {% if type in ('DOUBLE', 'FLOAT') %}
    case when isfinite({{ column }}) then {{ column }} end as {{ column }}{{ ',' if not loop.last }}
    {% else %}
    {{ column }}{{ ',' if not loop.last }}
    {% endif %}
{% endfor %}
from {{ table }}
