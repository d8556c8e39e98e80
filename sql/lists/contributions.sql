{# What each rated item adds to the ease score of another: its grade times their weight. #}
{% from 'formulas/scale.sql' import grade %}
{% set hint = 'not materialized' %}
with graded as (
    select query_no, item_no, rating, {{ grade('rating', summary) }} as grade
    from {{ ref('history') }}
)

select
    graded.query_no,
    ease.neighbor_no as item_no,
    graded.item_no as source_no,
    graded.rating,
    graded.grade,
    ease.weight,
    graded.grade * ease.weight as contribution
from {{ ref('ease') }} as ease
inner join graded on ease.subject_no = graded.item_no
