{# The items whose ids are among some typed texts.
   Reads: titles
   Gives: text, item_id, title, year #}
{% from 'formulas/ids.sql' import text_as_id %}
select typed.text, titles.item_id, titles.title, titles.year
from (select unnest({{ bind(typed) }}) as text) as typed
inner join {{ ref('titles') }} as titles on {{ text_as_id('typed.text', id_types.item) }} = titles.item_id
