{# What a copy was exported with, while its statistics still show it.
   Reads: known_ratings, known_users, known_items
   Gives: user_id, item_id, rating #}
select people.user_id, movies.item_id, rated.rating
from {{ ref('known_ratings') }} as rated
inner join {{ ref('known_users') }} as people on rated.user_no = people.user_no
inner join {{ ref('known_items') }} as movies on rated.item_no = movies.item_no
