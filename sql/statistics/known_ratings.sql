{# The ratings by number. Sorted by item within each tile of users. A scan for a few items or users skips most of the table, and a join on the
   user works in one tile at a time, which fits the processor's cache.
   Reads: training, user_numbers, item_numbers
   Gives: user_no, item_no, rating #}
-- The ratings, by internal numbers.
select people.user_no, movies.item_no, training.rating
from {{ ref('training') }} as training
inner join {{ ref('user_numbers') }} as people on training.user_id = people.user_id
inner join {{ ref('item_numbers') }} as movies on training.item_id = movies.item_id
order by people.tile, movies.item_no, people.user_no
