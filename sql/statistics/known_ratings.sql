{# Sorted by item, so that a question about a few items reads only their part. #}
select people.user_no, movies.item_no, training.rating
from {{ ref('training') }} as training
inner join {{ ref('user_numbers') }} as people on training.user_id = people.user_id
inner join {{ ref('item_numbers') }} as movies on training.item_id = movies.item_id
order by movies.item_no, people.user_no
