{# The rated items that the model knows.
   Reads: history, item_factors, priors
   Gives: query_no, item_no, rating, residual, factors, variances, pull #}
-- Each rated item's factors x, and the rating's residual = (r − μ) / σ − item bias
select history.query_no, history.item_no, history.rating, learned.factors, learned.variances, learned.pull,
    coalesce((history.rating - priors.mean) / nullif(priors.deviation, 0), 0) - learned.bias as residual
from {{ ref('item_factors') }} as learned
inner join {{ ref('history') }} as history on learned.item_no = history.item_no
cross join {{ ref('priors') }} as priors
