{# Each role's cell, for the layouts with one rating or title a row. #}
select
{% for role, at in roles.items() %}
    cell_{{ at }} as {{ role }}_field,
{% endfor %}
    ragged{{ ', record_no' if numbered }}
from {{ ref('cells') }}
