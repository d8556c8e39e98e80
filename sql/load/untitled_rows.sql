{# How many rows of a titles file have an id or a title, but not both.
   Reads: fields
   Gives: n_rows #}
{% from 'load/splitting.sql' import tidy %}
select count(*) as n_rows
from {{ ref('fields') }}
where ({{ tidy('item_field') }} is null) <> ({{ tidy('title_field') }} is null)
