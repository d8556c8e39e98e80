select user_id, item_id
from {{ ref('raw_ratings') }}
group by user_id, item_id
having count(*) > 1
