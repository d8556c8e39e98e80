{# Stage 7: how far one method's neighbors move the expected rating. Only blocks give questions numbers of their own. #}
{% from 'formulas/ranking.sql' import weighted %}
{% set number = methods.index(method) %}
select
    {{ 'questions.target_no' if sorted_for_blocks else 'tallies.question_no as target_no' }},
    {{ weighted('tallies.votes_%d' % number, 'tallies.weight_%d' % number, method.damping) }} as shift,
    tallies.neighbors_{{ number }} as neighbors,
    tallies.overlaps_{{ number }} / tallies.neighbors_{{ number }} as mean_overlap
from {{ ref('tallies') }} as tallies
{% if sorted_for_blocks %}
inner join {{ ref('questions') }} as questions on tallies.question_no = questions.question_no
{% endif %}
where tallies.neighbors_{{ number }} >= {{ method.min_neighbors }}
