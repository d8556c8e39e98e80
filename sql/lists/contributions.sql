{# What each rated item adds to the ease score of another: its grade times their weight. #}
{% set hint = 'not materialized' %}
select
    graded.query_no,
    ease.neighbor_no as item_no,
    graded.item_id as source_id,
    graded.id_rank,
    graded.rating,
    graded.grade,
    ease.weight,
    graded.grade * ease.weight as contribution
from {{ ref('ease') }} as ease
inner join {{ ref('graded') }} as graded on ease.subject_no = graded.item_no
