{# Each prediction, and whether the model had something to go on.
   Reads: predictions
   Gives: target_no, prediction, covered #}
select target_no, prediction, source = 'model' as covered
from {{ ref('predictions') }}
