{# score = affinity × chance × trend, where the affinity is the sum of the points.
   Items with no affinity follow by likes × chance: recent likes, unless the history has no times. The 0.01 orders the unliked.
   With no history the likes say it all, and the chance would count them twice.
   Reads: options, outlooks, item_factors
   Gives: query_no, item_no, item_id, popular_rank, estimate, score, merit, source #}
{% from 'models/up_next/liking.sql' import chance, estimate, novelty, trend with context %}
with estimated as (
    select options.*, outlooks.timed, outlooks.noise, {{ estimate('outlooks', 'learned') }} as estimate
    from {{ ref('item_factors', model=model.liking) }} as learned
    right join {{ ref('options') }} as options on learned.item_no = options.item_no
    inner join {{ ref('outlooks') }} as outlooks on options.query_no = outlooks.query_no
),

weighed as (
    select
        estimated.*,
        case
            when estimated.total >= 5e-10 then estimated.total * {{ trend('estimated', 'estimated') }} * {{ novelty('estimated') }}
            else (case when coalesce(estimated.timed, true) then estimated.recent_likes else estimated.n_liked end + 0.01) / {{ summary.most_by_item + 1 }}
        end * case when estimated.timed is null then 1 else {{ chance('estimated.estimate', 'estimated.noise') }} end as worth
    from estimated
)

select
    query_no,
    item_no,
    item_id,
    popular_rank,
    estimate,
    case when total >= 5e-10 then worth end as score,
    case when total >= 5e-10 then worth else worth - 2 end as merit,
    case when total >= 5e-10 then 'model' else 'popular' end as source
from weighed
