{# The tested ratings in order, with a key that puts each user in the same place in every fold and run.
   Reads: pairs
   Gives: actual, user_key #}
select rating as actual, case when typeof(user_id) = 'BIGINT' then try_cast(user_id as bigint) else cast(md5_number_lower(cast(user_id as varchar)) >> 1 as bigint) end as user_key
from {{ ref('pairs') }}
order by target_no
