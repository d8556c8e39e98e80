{# Items' IMDb ids: from MovieLens's links, or the item ids themselves, as tt0114709 or MovieTweetings' 0114709.
   Reads: links, titles
   Gives: item_id, imdb_no #}
select item_id, imdb_no from {{ ref('links') }}
{% if id_types.item == 'VARCHAR' %}
union all
select item_id, cast(ltrim(item_id, 't') as bigint) as imdb_no
from {{ ref('titles') }}
where regexp_full_match(item_id, 'tt\d{7,9}|0\d{6}')
{% endif %}
