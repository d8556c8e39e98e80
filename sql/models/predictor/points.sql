{# When a predictor makes a list, an item's points are its predicted rating.
   Reads: predictions
   Gives: query_no, item_no, points #}
select query_no, item_no, prediction as points
from {{ ref('predictions') }}
where source = 'model' and history_length > 0
