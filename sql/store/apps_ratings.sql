{# The ratings that an app has added to a copy or changed there, less those of users forgotten since it was exported.
   Reads: distinct_ratings, exported_ratings, taken_changes, forgotten_users
   Gives: user_id, item_id, rating, rated_at #}
{% from 'store/digests.sql' import digest, rating_key, rating_state %}
with changed as (
    select rated.user_id, rated.item_id, rated.rating, rated.rated_at
    from {{ ref('distinct_ratings') }} as rated
    left join {{ ref('exported_ratings') }} as exported
        on rated.user_id = cast(exported.user_id as {{ id_types.user }})
        and rated.item_id = cast(exported.item_id as {{ id_types.item }})
    left join {{ ref('taken_changes') }} as taken on {{ rating_key(secret | literal, 'rated') }} = taken.key
    where coalesce({{ rating_state(secret | literal, 'rated') }} <> taken.state, rated.rating <> exported.rating, true)
),

unwanted as (
    select salt, digest from {{ ref('forgotten_users') }}
    where forget_no > {{ bind(forgets) }}
)

select changed.*
from changed
anti join unwanted on {{ digest('(select any_value(salted.salt) from unwanted as salted)', 'changed.user_id') }} = unwanted.digest
