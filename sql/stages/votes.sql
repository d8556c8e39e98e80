{# Stage 5: for each question, the neighbors who rated its topic, and how far from their usual rating. #}
{% from 'formulas/blocks.sql' import in_block, same_cell %}
{% from 'formulas/dialect.sql' import skewed_join %}
{% set hint = 'not materialized' %}
{% set other = 'item' if axis == 'user' else 'user' %}
with ballots as (
    select {{ other }}_no as topic_no, {{ axis }}_no as neighbor_no, {{ ranking.similarity.space.center }}_entry as vote
    from {{ ref('rating_vectors' if axis == 'user' else 'history_vectors') }}
),

asked as (
    select * from {{ ref('questions') }}
    where {{ in_block('row_no', block) }}
{% if block %}
    {# Redundant, but these bounds let DuckDB group the votes in an array. #}
        and question_no between {{ block.first_question }} and {{ block.last_question }}
{% endif %}
)

select asked.question_no, weights.neighbor_no, weights.overlap, weights.weight, weights.rank_key, ballots.vote
{% if every_item and axis == 'item' %}
{# When a list asks about every item, only the weights narrow the join. #}
from ballots
inner join {{ ref('weights') }} as weights on ballots.neighbor_no = weights.neighbor_no
inner join asked on weights.row_no = asked.row_no and ballots.topic_no = asked.topic_no
{% else %}
{% set loads, load_key = ('known_items', 'item_no') if axis == 'user' else ('profiles', 'query_no') %}
from {{ skewed_join('ballots', 'ballots', 'asked', 'asked', 'topic_no', spark and ref(loads), load_key) -}}
inner join {{ ref('weights') }} as weights on {{ same_cell('asked.row_no', 'ballots.neighbor_no', 'weights', block) }}
{% endif %}
