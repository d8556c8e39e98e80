{# One person's ratings. They are few, and matched to titles one by one, so they go to Python as text.
   Reads: fields
   Gives: a column for each wanted role, ragged, record_no #}
{% from 'load/splitting.sql' import id_text %}
select
{% for role in wanted %}
    {{ id_text(role ~ '_field') if role in reads else 'null' }} as {{ role }}_text,
{% endfor %}
    ragged,
    record_no
from {{ ref('fields') }}
limit {{ rows }}
