{# Stands in for `given` while lists are made for one block of users. #}
{% from 'formulas/blocks.sql' import in_block %}
select * from {{ ref('all_given') }}
where {{ in_block('query_no', people_block) }}
