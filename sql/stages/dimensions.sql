{# For the per-dimension methods: the prediction p_n and the weight W_n of each overlap size n. #}
{% from 'formulas/ranking.sql' import weighted %}
select
{% for number in range(methods | length) %}
    coalesce({{ weighted('votes_%d' % number, 'weight_%d' % number, 0) }}, 0) as prediction_{{ number }},
    weight_{{ number }},
    neighbors_{{ number }},
{% endfor %}
    question_no,
    dimension
from {{ ref('tallies') }}
