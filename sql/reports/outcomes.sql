{# One method's predictions beside the ratings that were held out.
   Reads: pairs, predictions
   Gives: method, fold, user_id, item_id, actual, prediction, source, neighbors, mean_overlap, history_length #}
select
    {{ bind(model.label) }} as method,
    {{ fold }} as fold,
    pairs.user_id,
    pairs.item_id,
    pairs.rating as actual,
    predictions.prediction,
    predictions.source,
    predictions.neighbors,
    predictions.mean_overlap,
    cast(predictions.history_length as integer) as history_length
from {{ ref('pairs') }} as pairs
inner join {{ ref('predictions') }} as predictions on pairs.target_no = predictions.target_no
order by pairs.user_id, pairs.item_id
