{# The totals that could still make a list, where scoring one is costly. The best few totals are scored first, and set a
   bar. Nothing is lost, since no score is above its total times the item's ceiling.
   Reads: point_totals, leaders, scores, ceilings, queries
   Gives: the columns of point_totals #}
{% set length = question.length %}
with bars as (
    select query_no, list_min(max(score, {{ length }})) - 1e-8 as bar
    from {{ ref('scores', point_totals=ref('leaders')) }}
    group by query_no
    having count(score) >= {{ length }}
)

select totals.*
from {{ ref('point_totals') }} as totals
inner join {{ ref('ceilings') }} as ceilings on totals.item_no = ceilings.item_no
inner join (
    select queries.query_no, coalesce(nullif(greatest(bars.bar, 0), 0), '-inf') as bar
    from {{ ref('queries') }} as queries
    left join bars on queries.query_no = bars.query_no
) as needed on totals.query_no = needed.query_no
where coalesce(totals.total, 0) * ceilings.ceiling >= needed.bar
