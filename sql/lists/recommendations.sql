{# The lists as users see them. A predictor shows its own predictions, and a ranker those of the question's predictor.
   Reads: chosen, predictions, listed_targets, titles, reasons, queries
   Gives: user_id if there are many, rank, item_id, title, score, predicted_rating, because, source #}
{% from 'formulas/scale.sql' import clamp %}
{% set is_estimated = question.predictor and question.predictor == model.liking %}
select
{% if question.names_users %}
    queries.user_id,
{% endif %}
    chosen.rank,
    chosen.item_id,
    titles.title,
    chosen.score,
    {{ clamp('chosen.estimate', summary) if is_estimated else 'predictions.prediction' if question.predictor else 'cast(null as double)' }} as predicted_rating,
    {{ 'coalesce(liked.title, cast(liked.item_id as varchar))' if model.has_reasons else 'cast(null as varchar)' }} as because,
    chosen.source
from {{ ref('chosen') }} as chosen
{% if question.predictor and not is_estimated %}
inner join {{ ref('predictions') if question.predictor == model else ref('predictions', model=question.predictor, targets=ref('listed_targets')) }} as predictions
    on chosen.query_no = predictions.query_no and chosen.item_no = predictions.item_no
{% endif %}
left join {{ ref('titles') }} as titles on chosen.item_id = titles.item_id
{% if model.has_reasons %}
left join {{ ref('reasons') }} as reasons on chosen.query_no = reasons.query_no and chosen.rank = reasons.rank
left join {{ ref('titles') }} as liked on reasons.item_id = liked.item_id
{% endif %}
{% if question.names_users %}
inner join {{ ref('queries') }} as queries on chosen.query_no = queries.query_no
{% endif %}
order by chosen.query_no asc, chosen.rank asc
