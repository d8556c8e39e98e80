{# The genres that the catalog has.
   Reads: titles
   Gives: genre #}
select distinct unnest(genres) as genre from {{ ref('titles') }}
order by genre asc
