{# The ratings of several tables in turn, with common id types.
   Reads: nothing
   Gives: user_id, item_id, rating, rated_at #}
{% for table in tables %}
select cast(user_id as {{ id_types.user }}) as user_id, cast(item_id as {{ id_types.item }}) as item_id, rating, rated_at
from {{ table }}
{{ 'union all' if not loop.last }}
{% endfor %}
