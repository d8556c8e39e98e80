{# Who rated each topic, and how far from their usual rating. #}
{% from 'formulas/entries.sql' import entries %}
{% from 'formulas/sealing.sql' import sealed %}
{% set hint = 'not materialized' %}
{% set space = ranking.similarity.space._replace(iuf=false) %}
{% set vote = space.name ~ '_entry' %}
select
    {{ 'item_no' if axis == 'user' else 'user_no' }} as topic_no,
    {{ axis }}_no as neighbor_no,
    {{ vote }} as vote,
    {{ sealed(axis ~ '_no', vote, summary.size(axis), allowed) }} as ballot
{% if axis == 'user' or stored_users %}
from (
    {{ entries(by_topic or ref('known_ratings'), [space], summary, ref) | trim | indent(4) }}
) as vectors
{% else %}
from {{ ref('history_vectors') }}
{% endif %}
