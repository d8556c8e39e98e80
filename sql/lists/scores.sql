{# The items that the ranker speaks for. `merit` is the score on a scale near 0 to 1, so that it can be rounded. #}
{% if ranker.name == 'ease' %}
select query_no, item_no, sum(contribution) as score, sum(contribution) as merit
from {{ ref('contributions') }}
group by item_no, query_no
having sum(contribution) >= 5e-10
{% elif ranker.name == 'popular' %}
select 0 as query_no, 0 as item_no, 0e0 as score, 0e0 as merit
where false
{% else %}
select
    query_no,
    item_no,
    prediction as score,
    (prediction - {{ summary.low | literal }}) / {{ ((summary.high - summary.low) or 1) | literal }} as merit
from {{ ref('predictions') }}
where source = 'model' and history_length > 0
{% endif %}
