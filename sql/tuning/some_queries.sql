{# The rows of a table that belong to one block of queries.
   Reads: result
   Gives: the table's columns #}
{% from 'tuning/blocks.sql' import in_block %}
select * from {{ ref('result') }}
where {{ in_block('query_no', tuning.queries) }}
