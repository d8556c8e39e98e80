{# Which of some typed texts are item ids. #}
{% from 'formulas/ids.sql' import text_as_id %}
select typed.text
from (select unnest({{ bind(typed) }}) as text) as typed
inner join {{ ref('titles') }} as titles on {{ text_as_id('typed.text', id_types.item) }} = titles.item_id
