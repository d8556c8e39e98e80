{# The most that an item's affinity can be multiplied by, since no chance is above 1.
   Reads: allowed_items
   Gives: item_no, ceiling #}
{% from 'models/up_next/liking.sql' import novelty with context %}
select allowed.item_no, greatest(allowed.trend, 1) * {{ novelty('allowed') }} as ceiling
from {{ ref('allowed_items') }} as allowed
