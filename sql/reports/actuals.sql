{# The tested ratings in order, with a key that puts each user in the same place in every fold and run. #}
select rating as actual, md5_number_lower(cast(user_id as varchar)) as user_key
from {{ ref('pairs') }}
order by target_no
