{# The ratings that an app has added to a serving copy, or changed there. #}
select rated.user_id, rated.item_id, rated.rating, rated.rated_at
from {{ ref('distinct_ratings') }} as rated
anti join {{ ref('baseline_ratings') }} as known
    on rated.user_id = known.user_id and rated.item_id = known.item_id and rated.rating = known.rating
