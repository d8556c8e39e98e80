{# The items whose title is spelled like another item's typed id, as the film 300 is.
   Reads: titles
   Gives: text, item_id, title, year #}
select typed.text, titles.item_id, titles.title, titles.year
from (select unnest({{ bind(typed) }}) as text) as typed
inner join {{ ref('titles') }} as titles on lower(typed.text) = lower(split_part(titles.title, ' (', 1))
where cast(titles.item_id as varchar) <> typed.text
order by titles.item_id asc
