{# Blocks of lists finish in any order. #}
select * from {{ ref('lists') }}
order by user_id, rank
