{# The pairs that are neighbors.
   Reads: similarities, known_users, known_items, given
   Gives: subject_no, neighbor_no, overlap, weight, and what ranks them #}
{% from 'models/neighbors/weighing.sql' import usable with context %}
{% from 'tuning/heaps.sql' import ordering with context %}
{% from 'tuning/joins.sql' import after_summing with context %}
{% from 'tuning/sharing.sql' import own with context %}
{% set weight = own('pairs.similarity') %}
-- Who can be a neighbor: any other {{ model.axis }} whose weight, the similarity, is {{ 'positive' if model.positive else 'not 0' }}.
select pairs.subject_no, pairs.neighbor_no, pairs.overlap, {{ weight }} as weight, {{ ordering(weight, 'pairs.overlap', 'others.id_rank') }}
from {{ ref('similarities') }} as pairs
inner join {{ ref('known_%ss' % model.axis) }} as others on pairs.neighbor_no = others.{{ model.axis }}_no
{% if model.axis == 'user' and not question.stored_users %}
left join (select distinct query_no, user_id from {{ ref('given') }}) as askers on pairs.subject_no = askers.query_no
where others.user_id is distinct from askers.user_id
{%- else %}
where {{ after_summing('pairs.neighbor_no <> pairs.subject_no', 'pairs.overlap') }}
{%- endif %} and {{ usable(model, weight) }}
{% if model.min_overlap > 1 %}
    and pairs.overlap >= {{ model.min_overlap }}
{% endif %}
