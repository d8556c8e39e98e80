{# The same, with what is known of each item.
   Reads: point_totals, allowed_items
   Gives: query_no, total, and the columns of allowed_items #}
{% set hint = 'not materialized' %}
select totals.query_no, totals.total, allowed.*
from {{ ref('point_totals') }} as totals
inner join {{ ref('allowed_items') }} as allowed on totals.item_no = allowed.item_no
