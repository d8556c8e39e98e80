{# How many ratings each query has.
   Reads: queries, given
   Gives: query_no, n_ratings #}
select queries.query_no, count(given.rating) as n_ratings
from {{ ref('queries') }} as queries
left join {{ ref('given') }} as given on queries.query_no = given.query_no
group by queries.query_no
order by queries.query_no
