{#
  The unrated items that a list may hold, with the ranker's score, or NULL where only popularity speaks for them.
  Scores, fillers and rated items meet in one sum, which spares three joins: a rated item sinks to minus infinity.
#}
{% from 'formulas/lists.sql' import length_of %}
{# Past this many popular items a list is full, even if the user has rated every one before them. #}
with places as (
    select
        queries.query_no,
        unnest(generate_series(1, least({{ length_of(list_length, ref) }} + coalesce(people.n_ratings, 0), {{ summary.n_items }}))) as popular_rank
    from {{ ref('queries') }} as queries
    left join {{ ref('profiles') }} as people on queries.query_no = people.query_no
),

parts as not materialized (
    select places.query_no, allowed.item_no, cast(null as double) as part
    from places
    inner join {{ ref('allowed_items') }} as allowed on places.popular_rank = allowed.popular_rank
    union all
    select query_no, item_no, cast('-inf' as double) as part from {{ ref('history') }}
{% if ranker.name == 'ease' %}
    union all
    select query_no, item_no, contribution as part from {{ ref('contributions') }}
{% elif ranker.name != 'popular' %}
    union all
    select query_no, item_no, prediction as part from {{ ref('predictions') }}
    where source = 'model' and history_length > 0
{% endif %}
)

{# Apart from the rest of a large catalog, the items that ease knows are few enough to be summed in an array. #}
{% for side in (['<', '>='] if people_block and summary.n_items > ranker.max_items else [none]) %}
select query_no, item_no, {{ 'case when sum(part) >= 5e-10 then sum(part) end' if ranker.name == 'ease' else 'sum(part)' }} as score
from parts
{% if side %}
where item_no {{ side }} {{ ranker.max_items }}
{% endif %}
group by item_no, query_no
having coalesce(isfinite(sum(part)), true)
{{ 'union all' if not loop.last }}
{% endfor %}
