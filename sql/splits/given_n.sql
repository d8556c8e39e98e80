{# A fifth of the users who have enough ratings are new. Each reveals `given` of theirs, and the rest are tested.
   Reads: distinct_ratings
   Gives: user_id, item_id, rating, fold #}
{% from 'formulas/shuffle.sql' import shuffled %}
with newcomers as (
    select user_id
    from {{ ref('distinct_ratings') }}
    group by user_id
    having count(*) > {{ given }}
    qualify row_number() over (order by {{ shuffled(seed, "'new'", 'user_id') }}) <= ceil(count(*) over () / 5)
)

select
    rated.user_id,
    rated.item_id,
    rated.rating,
    case
        when row_number() over (partition by rated.user_id order by {{ shuffled(seed, 'rated.user_id', 'rated.item_id') }}) <= {{ given }} then -1
        else 1
    end as fold
from {{ ref('distinct_ratings') }} as rated
semi join newcomers on rated.user_id = newcomers.user_id
union all
select rated.user_id, rated.item_id, rated.rating, 0 as fold
from {{ ref('distinct_ratings') }} as rated
anti join newcomers on rated.user_id = newcomers.user_id
