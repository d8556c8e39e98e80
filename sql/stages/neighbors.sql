{# Stage 6: the votes that count. Methods that differ only in k share the largest k, and `place` tells them apart. #}
{% from 'formulas/sealing.sql' import vote_of, voter_of %}
{% from 'formulas/blocks.sql' import same_cell %}
{% from 'formulas/dialect.sql' import middle_key, top %}
{% if ranking.cut == 'top' %}
{% set groups = ['question_no', 'dimension'] if ranking.per_dimension else ['question_no'] %}
{% set sizes = methods | map(attribute='k') | unique | list %}
{% set size = summary.size(axis) %}
with best as (
    {{ top(ref('votes'), groups, 'ballot', sizes | max, sizes | length > 1) | trim | indent(4) }}
)

select
{% for group in groups %}
    best.{{ group }},
{% endfor %}
{% if sizes | length > 1 %}
    best.place,
{% endif %}
    weights.neighbor_no,
    weights.overlap,
    weights.weight,
    {{ vote_of('best.ballot', size, allowed) }} as vote
from best
inner join {{ ref('block_questions') }} as questions on best.question_no = questions.question_no
inner join {{ ref('weights') }} as weights
    on {{ same_cell('questions.row_no', voter_of('best.ballot', size), 'weights', block) }}
{% elif ranking.cut == 'half' %}
with cutoffs as (
    select question_no, {{ middle_key() }} as rank_key
    from {{ ref('votes') }}
    group by question_no
)

select votes.*
from {{ ref('votes') }} as votes
inner join cutoffs on votes.question_no = cutoffs.question_no
where votes.rank_key - cutoffs.rank_key >= 0
{% else %}
select * from {{ ref('votes') }}
{% endif %}
