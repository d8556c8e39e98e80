{# How many items each user's list should find.
   Reads: queries, relevant
   Gives: user_key, n_relevant #}
select md5_number_lower(cast(queries.user_id as varchar)) as user_key, count(*) as n_relevant
from {{ ref('queries') }} as queries
inner join {{ ref('relevant') }} as relevant on queries.user_id = relevant.user_id
group by queries.query_no, queries.user_id
order by queries.query_no
