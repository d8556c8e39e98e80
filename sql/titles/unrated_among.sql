{# How many of some item ids had no ratings at the last load or fit, and one of them.
   Reads: known_items
   Gives: n_unrated, example #}
{% from 'formulas/ids.sql' import text_as_id %}
select count(distinct typed.text) as n_unrated, min(typed.text) as example
from (select unnest(cast({{ bind(typed) }} as varchar[])) as text) as typed
anti join {{ ref('known_items') }} as movies on {{ text_as_id('typed.text', id_types.item) }} = movies.item_id
