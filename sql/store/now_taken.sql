{# What a database has taken from copies, once it has one more copy's changes.
   Reads: apps_ratings, apps_items, taken_changes
   Gives: copy_path, key, state #}
{% from 'store/digests.sql' import digested %}
with changes as (
    {{ digested(ref('apps_ratings'), ref('apps_items'), bind(copy_path), secret | literal) }}
)

select * from changes
union all
select earlier.*
from {{ ref('taken_changes') }} as earlier
anti join changes on earlier.key = changes.key
