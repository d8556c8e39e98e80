{# The outcomes in their order, with titles if there are any.
   Reads: outcomes, titles
   Gives: the columns of outcomes, title #}
select
    outcomes.method,
    outcomes.fold,
    outcomes.user_id,
    outcomes.item_id,
    {{ 'titles.title' if has('titles') else 'cast(null as varchar) as title' }},
    outcomes.actual,
    outcomes.prediction,
    outcomes.source,
    outcomes.neighbors,
    outcomes.mean_overlap,
    outcomes.history_length
from {{ ref('outcomes') }} as outcomes
{% if has('titles') %}
left join {{ ref('titles') }} as titles on cast(outcomes.item_id as varchar) = cast(titles.item_id as varchar)
{% endif %}
order by outcomes.rowid
