{# The ratings that an app has added to a serving copy, or changed there. #}
select rated.user_id, rated.item_id, rated.rating, rated.rated_at
from {{ ref('distinct_ratings') }} as rated
anti join {{ ref('exported_ratings') }} as given
    on rated.user_id = given.user_id and rated.item_id = given.item_id and rated.rating = given.rating
