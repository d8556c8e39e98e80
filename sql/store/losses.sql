{# How many of an app's changes to a copy the database lacks. A later rating there supersedes the app's.
   Reads: apps_ratings, our_ratings, source, exported_ratings, taken_changes, apps_items, our_items
   Gives: n_added, n_deleted, n_retitled #}
{% from 'store/digests.sql' import rating_key %}
{% macro same(id) %}cast(theirs.{{ id }} as varchar) = cast(ours.{{ id }} as varchar){% endmacro %}
with added as (
    select theirs.user_id
    from {{ ref('apps_ratings') }} as theirs
    anti join {{ ref('our_ratings') }} as ours
        on {{ same('user_id') }} and {{ same('item_id') }} and (theirs.rating = ours.rating or theirs.rated_at < ours.rated_at)
),

only_ours as (
    select ours.user_id, ours.item_id
    from {{ ref('our_ratings') }} as ours
    anti join {{ ref('source') }} as theirs on {{ same('user_id') }} and {{ same('item_id') }}
),

deleted as (
    select ours.user_id, ours.item_id
    from only_ours as ours
    semi join {{ ref('exported_ratings') }} as theirs on {{ same('user_id') }} and {{ same('item_id') }}
    union
    select ours.user_id, ours.item_id
    from only_ours as ours
    semi join {{ ref('taken_changes') }} as taken on {{ rating_key(secret | literal, 'ours') }} = taken.key
),

retitled as (
    select theirs.item_id
    from {{ ref('apps_items') }} as theirs
    anti join {{ ref('our_items') }} as ours
        on {{ same('item_id') }}
        and coalesce(theirs.title, ours.title) is not distinct from ours.title
        and coalesce(theirs.year, ours.year) is not distinct from ours.year
        and coalesce(nullif(theirs.genres, []), ours.genres) is not distinct from ours.genres
    where coalesce(theirs.title, cast(theirs.year as varchar), theirs.genres[1]) is not null
)

select
    (select count(*) from added) as n_added,
    (select count(*) from deleted) as n_deleted,
    (select count(*) from retitled) as n_retitled
