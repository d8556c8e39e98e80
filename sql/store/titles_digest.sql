select cast(coalesce(sum(md5_number_lower(concat_ws('|', item_id, title, year, array_to_string(genres, '|'))) % 1000000007), 0) as bigint) as digest
from {{ ref('titles') }}
