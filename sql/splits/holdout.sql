{# A random share of the ratings is tested.
   Reads: distinct_ratings
   Gives: user_id, item_id, rating, fold #}
{% from 'formulas/shuffle.sql' import shuffled %}
select
    user_id,
    item_id,
    rating,
    cast(row_number() over (order by {{ shuffled(seed, 'user_id', 'item_id') }}) <= round({{ holdout | literal }} * count(*) over ()) as integer) as fold
from {{ ref('distinct_ratings') }}
