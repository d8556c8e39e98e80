{# Predictions as users see them. round() goes half away from zero, once float noise below a half is gone.
   Reads: pairs, predictions, titles
   Gives: user_id, item_id, title, method, prediction, source, neighbors, and low and high if some method has them #}
{% from 'formulas/ids.sql' import as_id %}
-- The answer, with the item's title.
select pairs.user_id, pairs.item_id, titles.title, {{ bind(model.label) if tuning.lesson else model.label | literal }} as method,
    {{ 'cast(round(round(predictions.prediction, 9)) as bigint) as prediction' if question.rounded else 'predictions.prediction' }}, predictions.source, predictions.neighbors
{%- if model.has_intervals %},
    predictions.low, predictions.high
{%- elif question.with_intervals %}, cast(null as double) as low, cast(null as double) as high
{%- endif %}

from {{ ref('pairs') }} as pairs
inner join {{ ref('predictions') }} as predictions on pairs.target_no = predictions.target_no
left join {{ ref('titles') }} as titles on {{ 'pairs.item_id' if question.pair_types and question.pair_types.item == id_types.item else as_id('pairs.item_id', id_types.item) }} = titles.item_id
order by pairs.target_no asc
