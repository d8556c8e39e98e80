{# The users asked to be forgotten who are in no table, and were not forgotten before.
   Reads: forgotten_users
   Gives: user_id #}
{% from 'store/digests.sql' import digest %}
select leaving.user_id
from unnest({{ users | literal }}) as leaving (user_id)
anti join {{ ref('forgotten_users') }} as earlier on {{ digest('earlier.salt', 'leaving.user_id') }} = earlier.digest
{% for table in user_tables %}
anti join {{ table }} as table_{{ loop.index }} on leaving.user_id = cast(table_{{ loop.index }}.user_id as varchar)
{% endfor %}
order by leaving.user_id asc
