{# The IMDb number of each item, whose id is still text.
   Reads: fields
   Gives: item_id, imdb_no #}
select trim(cast(item_field as varchar)) as item_id, try_cast(imdb_field as bigint) as imdb_no
from {{ ref('fields') }}
