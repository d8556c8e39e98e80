{# The unrated items that a list may hold, with the sum of their points, or NULL where only popularity speaks for them.
   Points, fillers and rated items meet in one sum, which spares three joins: a rated item sinks to minus infinity.
   Reads: queries, profiles, allowed_items, history, points
   Gives: query_no, item_no, total #}
{% from 'tuning/lists.sql' import list_length, popular_items_apart with context %}
{# Past this many popular items a list is full, even if the user has rated every one before them. #}
with places as (
    select
        queries.query_no,
        unnest(generate_series(1, least({{ list_length() }} + coalesce(people.n_ratings, 0) + {{ model.spare_fillers }}, {{ summary.n_items }}))) as place
    from {{ ref('queries') }} as queries
    left join {{ ref('profiles') }} as people on queries.query_no = people.query_no
),

parts as not materialized (
    select places.query_no, allowed.item_no, cast(null as double) as part
    from places
    inner join {{ ref('allowed_items') }} as allowed on places.place = allowed.place
    union all
    select query_no, item_no, cast('-inf' as double) as part from {{ ref('history') }}
    union all
    select query_no, item_no, points as part from {{ ref('points') }}
)

{% call(items) popular_items_apart() %}
select query_no, item_no, sum(part) as total
from parts
where {{ items }}
group by item_no, query_no
having coalesce(isfinite(sum(part)), true)
{% endcall %}
