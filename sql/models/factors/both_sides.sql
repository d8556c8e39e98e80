{# Each target's user and item. A side that the model knows nothing of gets its prior.
   Reads: targets, priors, tastes, item_factors, profiles
   Gives: the columns of targets, history_length, is_known, mean, deviation, noise, taste, user_variances, factors, bias, item_variances, bias_variance #}
{% set hint = 'materialized' if question.is_single else '' %}
-- The user's taste beside the item's factors. A user or item without ratings gets the usual ones.
select targets.*, {{ 'coalesce(people.n_ratings, 0)' if question.with_overlaps or question.every_item else '0' }} as history_length, tastes.query_no is not null and learned.item_no is not null as is_known,
    priors.mean, priors.deviation, 1 / priors.noise_precision as noise,
    coalesce(tastes.taste, priors.usual_taste) as taste, coalesce(tastes.variances, priors.taste_variances) as user_variances,
    coalesce(learned.factors, priors.usual_factors) as factors, coalesce(learned.variances, priors.usual_variances) as item_variances,
    coalesce(learned.bias, priors.usual_bias) as bias, coalesce(learned.bias_variance, priors.bias_variance) as bias_variance
from {{ ref('targets') }} as targets
cross join {{ ref('priors') }} as priors
left join {{ ref('tastes') }} as tastes on targets.query_no = tastes.query_no
left join {{ ref('item_factors') }} as learned on targets.item_no = learned.item_no
{% if question.with_overlaps or question.every_item %}
left join {{ ref('profiles') }} as people on targets.query_no = people.query_no
{% endif %}
