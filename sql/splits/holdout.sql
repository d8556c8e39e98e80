{# A split gives each rating a `fold`: the one that tests it, 0 if it always trains, or -1 if a new user reveals it. #}
{% from 'formulas/shuffle.sql' import shuffled %}
select
    user_id,
    item_id,
    rating,
    cast(row_number() over (order by {{ shuffled(seed, 'user_id', 'item_id') }}) <= round({{ holdout | literal }} * count(*) over ()) as integer) as fold
from {{ ref('distinct_ratings') }}
