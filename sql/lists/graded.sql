{% from 'formulas/scale.sql' import grade %}
{% set hint = 'not materialized' %}
select query_no, item_no, item_id, id_rank, rating, {{ grade('rating', summary) }} as grade
from {{ ref('history') }}
