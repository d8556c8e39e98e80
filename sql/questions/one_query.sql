{# Stands in for `queries` when one person is asked about.
   Reads: nothing
   Gives: query_no #}
select 0 as query_no
