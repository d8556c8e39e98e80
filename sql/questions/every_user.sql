{# Stands in for `queries`: each user in `people`, in the order of their ids.
   Reads: people
   Gives: query_no, user_id #}
select cast(row_number() over (order by user_id) - 1 as integer) as query_no, user_id
from (select distinct user_id from {{ ref('people') }}) as users
