{# The vectors of everyone who could be a neighbor. #}
select
    vectors.{{ axis }}_no as neighbor_no,
    vectors.{{ 'item_no' if axis == 'user' else 'user_no' }} as dimension_no,
{% for space in spaces %}
    vectors.{{ space.name }}_entry{{ ',' if not loop.last }}
{% endfor %}
from {{ ref('rating_vectors') }} as vectors
{% if triangle %}
{# A constant lets DuckDB skip row groups, which `row_no < neighbor_no` would not. #}
where vectors.{{ axis }}_no between {{ block.first }} and {{ triangle - 1 }}
{% elif voters_only and axis == 'user' %}
{# Going through known_users tells DuckDB that the voters are few, so it builds its hash table on them. #}
inner join (
    select people.user_no as voter_no
    from {{ ref('known_users') }} as people
    where people.user_no in (
        select rated.user_no
        from {{ ref('known_ratings') }} as rated
        where rated.item_no in (select questions.topic_no from {{ ref('questions') }} as questions)
    )
) as voters on vectors.user_no = voters.voter_no
{% elif voters_only %}
where vectors.item_no in (select history.item_no from {{ ref('history') }} as history)
{% endif %}
