{# One person's ratings. They are few, and matched to titles one by one, so they go to Python as text. #}
{% from 'formulas/ids.sql' import as_id %}
{% from 'load/splitting.sql' import tidy %}
select
{% for role in wanted %}
    {{ tidy(as_id(role ~ '_field', 'VARCHAR')) if role in reads else 'null' }} as {{ role }}_text,
{% endfor %}
    ragged,
    record_no
from {{ ref('fields') }}
limit {{ rows }}
