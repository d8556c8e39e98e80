{# Whether some item's id is a number with leading zeros.
   Reads: known_items
   Gives: padded #}
select coalesce(bool_or(regexp_full_match(cast(item_id as varchar), '0\d+')), false) as padded
from {{ ref('known_items') }}
