{# The fields of one row, as they were written.
   Reads: fields
   Gives: the columns of fields #}
select * from {{ ref('fields') }}
limit 1 offset {{ position }}
