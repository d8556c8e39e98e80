{# Each item's ratings and likes, where one counts e^(−10 s) and s is the share of all ratings that are later.
   One without a time is the oldest. With fewer than two distinct times, all count 1 and `timed` is false.
   Reads: training, known_items
   Gives: item_no, timed, recent_ratings, recent_likes #}
{% from 'formulas/scale.sql' import liked %}
with moments as (
    select
        coalesce(rated_at, timestamp '-infinity') as moment,
        count(rated_at) over () > 1 as timed,
        (sum(count(*)) over (order by rated_at desc nulls last) - count(*)) / sum(count(*)) over () as later
    from {{ ref('training') }}
    group by rated_at
),

weighted as (
    select moment, timed, if(timed, exp(-10 * later), 1) as weight from moments
),

sums as (
    select
        rated.item_id,
        bool_or(weighted.timed) as timed,
        sum(weighted.weight) as recent_ratings,
        sum(if({{ liked('rated.rating', summary) }}, weighted.weight, 0)) as recent_likes
    from {{ ref('training') }} as rated
    inner join weighted on coalesce(rated.rated_at, timestamp '-infinity') = weighted.moment
    group by rated.item_id
)

select movies.item_no, sums.timed, sums.recent_ratings, sums.recent_likes
from sums
inner join {{ ref('known_items') }} as movies on sums.item_id = movies.item_id
order by movies.item_no
