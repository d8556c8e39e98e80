{# JSON has no NaN or infinity. #}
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
