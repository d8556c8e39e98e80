{# The vectors of everyone who could be a neighbor. #}
select
    {{ axis }}_no as neighbor_no,
    {{ 'item_no' if axis == 'user' else 'user_no' }} as dimension_no,
{% for space in spaces %}
    {{ space.name }}_entry{{ ',' if not loop.last }}
{% endfor %}
from {{ ref('rating_vectors') }}
{% if triangle %}
{# A constant lets DuckDB skip row groups, which `row_no < neighbor_no` would not. #}
where {{ axis }}_no between {{ block.first }} and {{ triangle - 1 }}
{% elif voters_only and axis == 'user' %}
where user_no in (
    select rated.user_no
    from {{ ref('known_ratings') }} as rated
    where rated.item_no in (select questions.topic_no from {{ ref('questions') }} as questions)
)
{% elif voters_only %}
where item_no in (select history.item_no from {{ ref('history') }} as history)
{% endif %}
