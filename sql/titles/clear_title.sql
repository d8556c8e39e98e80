{# The item that a loosely typed title stands for, if no other fits as well. The start of a word is too little to go on.
   Reads: close_titles
   Gives: item_id, title, year #}
select item_id, title, year
from {{ ref('close_titles') }}
where not other_year
qualify closeness = max(closeness) over () and count(*) over (partition by closeness) = 1 and closeness <> 3
