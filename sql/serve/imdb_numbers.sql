{# From MovieLens's links, or the item ids themselves where they are IMDb's: tt0114709, or 0114709 as in MovieTweetings. #}
select item_id, imdb_no from {{ ref('links') }}
{% if id_types.item == 'VARCHAR' %}
union all
select item_id, cast(ltrim(item_id, 't') as bigint) as imdb_no
from {{ ref('titles') }}
where regexp_full_match(item_id, 'tt\d{7,9}|0\d{6}')
{% endif %}
