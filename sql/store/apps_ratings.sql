{# The ratings that an app has added to a serving copy, or changed there. Its ids may have become text since. #}
select rated.user_id, rated.item_id, rated.rating, rated.rated_at
from {{ ref('distinct_ratings') }} as rated
anti join {{ ref('exported_ratings') }} as given
    on rated.user_id = cast(given.user_id as {{ id_types.user }})
    and rated.item_id = cast(given.item_id as {{ id_types.item }})
    and rated.rating = given.rating
