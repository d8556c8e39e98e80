{# An empty table for the outcomes of every method and fold.
   Reads: pairs
   Gives: method, fold, user_id, item_id, actual, prediction, source, neighbors, mean_overlap, history_length #}
select
    '' as method,
    0 as fold,
    user_id,
    item_id,
    0e0 as actual,
    0e0 as prediction,
    '' as source,
    0 as neighbors,
    0e0 as mean_overlap,
    0 as history_length
from {{ ref('pairs') }}
where false
