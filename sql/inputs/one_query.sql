{# Stands in for `queries` when one person is asked about. #}
select 0 as query_no
