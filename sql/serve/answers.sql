{# Predictions as users see them. round() goes half away from zero, once float noise below a half is gone. #}
{% from 'formulas/ids.sql' import as_id %}
select
    pairs.user_id,
    pairs.item_id,
    titles.title,
    {{ label | literal }} as method,
    {{ 'cast(round(round(predictions.prediction, 9)) as bigint)' if rounded else 'predictions.prediction' }} as prediction,
    predictions.source,
    predictions.neighbors
from {{ ref('pairs') }} as pairs
inner join {{ ref('predictions') }} as predictions on pairs.target_no = predictions.target_no
left join {{ ref('titles') }} as titles on {{ as_id('pairs.item_id', id_types.item) }} = titles.item_id
order by pairs.target_no
