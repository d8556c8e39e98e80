{# The score is the number of liked ratings, and the catalog's order is the list's.
   Reads: options
   Gives: the columns of options, score, merit, source #}
select *, cast(n_liked as double) as score, 0 as merit, 'popular' as source from {{ ref('options') }}
