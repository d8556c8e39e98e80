{# The items that the ids of the things wanted point to, whatever stands beside those ids.
   Reads: imdb_numbers, titles, wanted_names
   Gives: wanted_no, item_id, way #}
select wanted.wanted_no, links.item_id, 'imdb' as way
from {{ ref('wanted_names') }} as wanted
inner join {{ ref('imdb_numbers') }} as links on wanted.imdb_no = links.imdb_no
union
select wanted.wanted_no, titles.item_id, 'id' as way
from {{ ref('wanted_names') }} as wanted
inner join {{ ref('titles') }} as titles on wanted.item_id = titles.item_id
