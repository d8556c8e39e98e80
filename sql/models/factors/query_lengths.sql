{# How many ratings each query has.
   Reads: profiles
   Gives: query_no, n_ratings #}
select query_no, n_ratings from {{ ref('profiles') }}
order by query_no
