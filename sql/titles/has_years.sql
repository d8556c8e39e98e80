{# Whether any item has a year.
   Reads: titles
   Gives: has_years #}
select count(year) > 0 as has_years from {{ ref('titles') }}
