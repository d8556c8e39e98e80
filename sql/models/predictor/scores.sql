{# A predictor lists by its prediction, and barely rated items come last.
   Reads: options
   Gives: the columns of options, score, merit, source #}
select
    *,
    total as score,
    coalesce((total - {{ summary.low | literal }}) / {{ ((summary.high - summary.low) or 1) | literal }} + 1, 0)
    - case when n_ratings < {{ model.min_ratings }} then 4 else 0 end as merit,
    case when total is null then 'popular' else 'model' end as source
from {{ ref('options') }}
