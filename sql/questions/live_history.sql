{# Stands in for `given`: one stored user's ratings as they are now.
   Reads: source, arguments
   Gives: query_no, user_id, item_id, rating, and for a list rated_at #}
{% from 'formulas/repeats.sql' import latest %}
{% from 'formulas/ids.sql' import as_id %}
{% from 'formulas/scale.sql' import as_rating %}
{% set user = question.arguments.wanted_user %}
-- The user's ratings as they are now. If they rated an item twice, the latest counts.
select 0 as query_no, live.user_id, live.item_id, {{ as_rating(latest('live', 'rowid'), dataset.counts) }} as rating
{%- if not tuning.lesson %}, {{ latest('live', 'rowid', 'rated_at') }} as rated_at{% endif %}

from {{ ref('source') }} as live
{% if user is parameter %}
where live.user_id = (select {{ as_id('arguments.wanted_user', id_types.user) }} from {{ ref('arguments') }} as arguments)
{% else %}
where live.user_id = {{ argument('stored_id') }}
{% endif %}
group by live.user_id, live.item_id
