{# Who rated each topic, and how far from their usual rating. #}
{% from 'formulas/sealing.sql' import sealed %}
{% set hint = 'not materialized' %}
{% set vote = ranking.similarity.space.center ~ '_entry' %}
select
    {{ 'item_no' if axis == 'user' else 'user_no' }} as topic_no,
    {{ axis }}_no as neighbor_no,
    {{ vote }} as vote,
    {{ sealed(axis ~ '_no', vote, summary.size(axis), allowed) }} as ballot
from {{ ref('topic_vectors' if axis == 'user' or stored_users else 'history_vectors') }}
