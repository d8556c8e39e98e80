{# Stands in for `pairs`: each of one user's ratings, or the chosen ones, is a query of its own.
   Reads: asked
   Gives: target_no, query_no, user_id, item_id, rating #}
select
    cast(row_number() over (order by item_id) - 1 as integer) as target_no,
    target_no as query_no,
    user_id,
    item_id,
    rating
from {{ ref('asked') }}
{% if chosen %}
where list_contains({{ bind(chosen) }}, cast(item_id as varchar))
{% endif %}
