{# All of one user's ratings are tested.
   Reads: distinct_ratings
   Gives: user_id, item_id, rating, fold #}
{% from 'formulas/ids.sql' import as_id %}
select user_id, item_id, rating, cast(coalesce(user_id = {{ as_id(bind(user), id_types.user) }}, false) as integer) as fold
from {{ ref('distinct_ratings') }}
