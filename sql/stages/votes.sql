{# Stage 5: for each question, the neighbors who rated its topic. #}
{% from 'formulas/blocks.sql' import same_cell %}
{% from 'formulas/dialect.sql' import skewed_join %}
{% set hint = 'not materialized' %}
select
    questions.question_no,
    ballots.neighbor_no,
    weights.overlap,
{% if ranking.per_dimension %}
    {# As an integer, DuckDB would group it in an array with a slot for every possible overlap, nearly all empty. #}
    cast(weights.overlap as double) as dimension,
{% endif %}
    weights.weight,
    weights.rank_key,
    ballots.vote,
    ballots.ballot
{% if every_item and axis == 'item' %}
{# When a list asks about every item, only the weights narrow the join. #}
from {{ ref('ballots') }} as ballots
inner join {{ ref('weights') }} as weights on ballots.neighbor_no = weights.neighbor_no
inner join {{ ref('block_questions') }} as questions
    on weights.row_no = questions.row_no and ballots.topic_no = questions.topic_no
{% elif from_weights %}
{# A few questions pick their stored rows directly, which spares planning one more join. #}
from {{ ref('weights') }} as weights
inner join {{ ref('block_questions') }} as questions on weights.row_no = questions.row_no
inner join {{ ref('ballots') }} as ballots on questions.topic_no = ballots.topic_no and weights.neighbor_no = ballots.neighbor_no
{% else %}
{% set loads, load_key = ('known_items', 'item_no') if axis == 'user' else ('profiles', 'query_no') %}
from {{ skewed_join(ref('ballots'), 'ballots', ref('block_questions'), 'questions', 'topic_no', spark and ref(loads), load_key) -}}
inner join {{ ref('weights') }} as weights on {{ same_cell('questions.row_no', 'ballots.neighbor_no', 'weights', block) }}
{% endif %}
