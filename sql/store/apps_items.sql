{# The titles that an app has added to a copy or changed there.
   Reads: titles, exported_items, taken_changes
   Gives: item_id, title, year, genres #}
{% from 'store/digests.sql' import title_key, title_state %}
select live.item_id, live.title, live.year, live.genres
from {{ ref('titles') }} as live
left join {{ ref('exported_items') }} as exported on live.item_id = cast(exported.item_id as {{ id_types.item }})
left join {{ ref('taken_changes') }} as taken on {{ title_key(secret | literal, 'live') }} = taken.key
where {{ title_state(secret | literal, 'live') }} <> coalesce(taken.state, {{ title_state(secret | literal, 'exported') }})
