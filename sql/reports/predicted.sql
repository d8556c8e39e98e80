select target_no, prediction, source = 'model' as covered
from {{ ref('predictions') }}
