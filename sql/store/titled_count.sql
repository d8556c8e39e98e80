{# How many rated items have a title.
   Reads: titles, known_items
   Gives: n_titled #}
select count(titles.title) as n_titled
from {{ ref('titles') }} as titles
semi join {{ ref('known_items') }} as movies on titles.item_id = movies.item_id
