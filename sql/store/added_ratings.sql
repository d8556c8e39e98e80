{# How many of a serving copy's ratings the database lacks. #}
select count(*) as n_added
from {{ ref('distinct_ratings') }} as theirs
anti join {{ ref('ours') }} as ours
    on cast(theirs.user_id as varchar) = cast(ours.user_id as varchar)
    and cast(theirs.item_id as varchar) = cast(ours.item_id as varchar)
    and theirs.rating = ours.rating
