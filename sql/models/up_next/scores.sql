{# score = affinity × chance × trend, where the affinity is the sum of the points.
   Items with no affinity follow by likes × chance: recent likes, unless the history has no times.
   Reads: options, outlooks
   Gives: query_no, item_no, item_id, place, score, merit, source #}
{% from 'models/up_next/liking.sql' import chance, novelty, trend with context %}
with bounded as (
    select
        options.query_no,
        options.item_no,
        options.item_id,
        options.place,
        options.total >= 5e-10 as has_affinity,
        case
            when options.total >= 5e-10 then options.total * {{ trend('outlooks', 'options') }} * {{ novelty('options') }}
            else case when coalesce(outlooks.timed, true) then options.recent_likes else options.n_liked end / {{ summary.most_by_item + 1 }}
        end * {{ chance('outlooks', 'options') }} as worth
    from {{ ref('options') }} as options
    inner join {{ ref('outlooks') }} as outlooks on options.query_no = outlooks.query_no
)

select
    query_no,
    item_no,
    item_id,
    place,
    case when has_affinity then worth end as score,
    case when has_affinity then worth else worth - 2 end as merit,
    case when has_affinity then 'model' else 'popular' end as source
from bounded
