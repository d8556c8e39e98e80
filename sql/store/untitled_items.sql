{# Items that apps have rated since the last load.
   Reads: known_items, titles
   Gives: item_id, genres #}
select movies.item_id, cast([] as varchar[]) as genres
from {{ ref('known_items') }} as movies
anti join {{ ref('titles') }} as titles on movies.item_id = titles.item_id
