{# What each row of the matrix will cost, known before any pair is joined. #}
{% set other = 'item' if axis == 'user' else 'user' %}
with pairing as (
{% if joins_pairs %}
    select ours.row_no, sum(others.n_ratings) as pair_rows, count(*) as entries
    from {{ ref('row_vectors') }} as ours
    inner join {{ ref('known_%ss' % other) }} as others on ours.dimension_no = others.{{ other }}_no
    group by ours.row_no
{% else %}
    select 0 as row_no, 0 as pair_rows, 0 as entries
{% endif %}
),

voting as (
{% if takes_votes %}
    select questions.row_no, sum(topics.n_ratings) as votes, count(*) as questions
    from {{ ref('questions') }} as questions
    left join {{ ref('known_items' if axis == 'user' else 'profiles') }} as topics
        on questions.topic_no = topics.{{ 'item_no' if axis == 'user' else 'query_no' }}
    group by questions.row_no
{% else %}
    select 0 as row_no, 0 as votes, 0 as questions
{% endif %}
)

select
    coalesce(pairing.row_no, voting.row_no) as row_no,
    cast(coalesce(pairing.pair_rows, 0) as double) as pair_rows,
    cast(coalesce(pairing.entries, 0) as double) as entries,
    cast(coalesce(voting.votes, 0) as double) as votes,
    cast(coalesce(voting.questions, 0) as double) as questions
from pairing
full join voting on pairing.row_no = voting.row_no
