{# The unrated items that a list may hold, with the sum of their points, or NULL where only popularity speaks for them.
   Points, fillers and rated items meet in one sum, which spares three joins: a rated item sinks to minus infinity.
   Reads: fillers, history, points
   Gives: query_no, item_no, total #}
{% from 'tuning/lists.sql' import popular_items_apart, with_known_range with context %}
with parts as not materialized (
    select query_no, item_no, cast(null as double) as part from {{ with_known_range(ref('fillers')) }}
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
