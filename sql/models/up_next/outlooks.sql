{# All that scoring needs of each query: its taste, and whether its history has times, or NULL if it has no history.
   Reads: queries, tastes, priors, dated_history
   Gives: query_no, timed, taste, mean, deviation, noise, usual_factors, usual_bias #}
select
    queries.query_no,
    dated.timed,
    coalesce(tastes.taste, priors.usual_taste) as taste,
    priors.usual_factors,
    priors.usual_bias,
    priors.mean,
    priors.deviation,
    priors.deviation / sqrt(priors.noise_precision) as noise
from {{ ref('queries') }} as queries
cross join {{ ref('priors', model=model.liking) }} as priors
left join {{ ref('tastes', model=model.liking) }} as tastes on queries.query_no = tastes.query_no
left join (
    select query_no, count(moment) > 0 as timed from {{ ref('dated_history') }}
    group by query_no
) as dated on queries.query_no = dated.query_no
