{# How many of an app's changes to a serving copy the database lacks. A later rating there supersedes the app's. #}
{% macro same(id) %}cast(theirs.{{ id }} as varchar) = cast(ours.{{ id }} as varchar){% endmacro %}
with added as (
    select theirs.user_id
    from {{ ref('apps_ratings') }} as theirs
    anti join {{ ref('our_ratings') }} as ours
        on {{ same('user_id') }} and {{ same('item_id') }} and (theirs.rating = ours.rating or theirs.rated_at < ours.rated_at)
),

deleted as (
    select theirs.user_id
    from {{ ref('baseline_ratings') }} as theirs
    anti join {{ ref('source') }} as live on theirs.user_id = live.user_id and theirs.item_id = live.item_id
    semi join {{ ref('our_ratings') }} as ours on {{ same('user_id') }} and {{ same('item_id') }}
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
