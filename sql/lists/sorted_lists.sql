{# Blocks of lists finish in any order.
   Reads: result
   Gives: the columns of recommendations #}
select * from {{ ref('result') }}
order by user_id, rank
