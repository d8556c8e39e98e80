select user_id, item_id, rating
from {{ ref('taken_ratings') }}
where export_id in (select export.export_id from {{ ref('export') }} as export)
