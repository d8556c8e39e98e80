{# base plus the contributions is the prediction before clamping. With nothing to show, one row.
   Reads: predictions, contributions
   Gives: the columns of contributions, base, prediction, source #}
select
    parts.* replace (coalesce(parts.contribution, 0) as contribution),  -- noqa: RF02
    predictions.base,
    predictions.prediction,
    predictions.source
from {{ ref('predictions') }} as predictions
left join {{ ref('contributions') }} as parts on predictions.source = 'model'
order by 1 asc
