{# How much each rated item speaks for its neighbors: its grade. Only a liked one is named as a reason.
   Reads: history
   Gives: query_no, item_no, item_id, id_rank, rating, vote, is_reason #}
{% from 'formulas/scale.sql' import liked %}
{% from 'models/ease/grading.sql' import grade %}
{% set hint = 'not materialized' %}
select query_no, item_no, item_id, id_rank, rating, {{ grade('rating', summary) }} as vote, {{ liked('rating', summary) }} as is_reason
from {{ ref('history') }}
