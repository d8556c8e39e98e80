{# Lines that have been given their movie, among which a blank one must stay blank.
   Reads: cells
   Gives: item_field, a field for each other role, ragged, record_no #}
select
    case when cell_1 > '/' or trim(cell_1) <> '' {%- for at in range(2, width) %} or trim(cell_{{ at }}) <> '' {%- endfor %} then cell_0 end as item_field,
{% for role, at in roles.items() %}
    cell_{{ at + 1 }} as {{ role }}_field,
{% endfor %}
    ragged{{ ', record_no' if numbered }}
from {{ ref('cells') }}
