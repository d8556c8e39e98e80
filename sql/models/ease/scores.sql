{# The score is the sum of the points, if that is positive.
   Reads: options
   Gives: the columns of options, score, merit, source #}
select
    *,
    case when total >= 5e-10 then total end as score,
    case when total >= 5e-10 then total else 0 end as merit,
    case when total >= 5e-10 then 'model' else 'popular' end as source
from {{ ref('options') }}
