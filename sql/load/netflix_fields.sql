{# Every line has been given its movie, even a blank one, which must stay blank. #}
select
    case when cell_1 > '/' or trim(cell_1) <> '' {%- for at in range(2, width) %} or trim(cell_{{ at }}) <> '' {%- endfor %} then cell_0 end as item_field,
{% for role, at in roles.items() %}
    cell_{{ at + 1 }} as {{ role }}_field,
{% endfor %}
    ragged{{ ', record_no' if numbered }}
from {{ ref('cells') }}
