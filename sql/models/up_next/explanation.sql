{# What each of a user's ratings adds to an item's score: vote × weight, times the item's chance and trend.
   Reads: contributions, targets, catalog, outlooks, item_factors
   Gives: the columns of contributions, chance, trend, score #}
{% from 'models/up_next/liking.sql' import chance, estimate, novelty, trend with context %}
with target as (
    select
        {{ chance(estimate('outlooks', 'learned'), 'outlooks.noise') }} as chance,
        cast({{ trend('outlooks', 'catalog') }} as double) as trend,
        {{ novelty('catalog') }} as novelty
    from {{ ref('targets') }} as targets
    inner join {{ ref('catalog') }} as catalog on targets.item_no = catalog.item_no
    inner join {{ ref('outlooks') }} as outlooks on targets.query_no = outlooks.query_no
    left join {{ ref('item_factors', model=model.liking) }} as learned on targets.item_no = learned.item_no
)

select
    parts.* replace (parts.contribution * target.chance * target.trend * target.novelty as contribution),  -- noqa: RF02
    target.chance,
    target.trend,
    sum(parts.contribution) over () * target.chance * target.trend * target.novelty as score
from {{ ref('contributions') }} as parts
cross join target
order by 1 asc
