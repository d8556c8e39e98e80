{# known_ratings in the same kind of order, with users and items swapped. #}
select rated.*
from {{ ref('known_ratings') }} as rated
inner join {{ ref('known_items') }} as movies on rated.item_no = movies.item_no
order by movies.tile, rated.user_no, rated.item_no
