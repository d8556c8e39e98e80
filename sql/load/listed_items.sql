{# The ids or titles in a list of items.
   Reads: fields
   Gives: name #}
{% from 'load/splitting.sql' import id_text %}
select {{ id_text('item_field') }} as name
from {{ ref('fields') }}
where {{ id_text('item_field') }} is not null
