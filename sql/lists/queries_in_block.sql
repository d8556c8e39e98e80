{# Stands in for `queries` while lists are made for one block of users. #}
{% from 'formulas/blocks.sql' import in_block %}
select * from {{ ref('all_queries') }}
where {{ in_block('query_no', people_block) }}
