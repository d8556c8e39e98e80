{# The known ratings of a file's bare pairs.
   Reads: distinct_ratings, probe
   Gives: user_id, item_id, rating, rated_at #}
{% from 'formulas/ids.sql' import as_id %}
select rated.user_id, rated.item_id, rated.rating, rated.rated_at
from {{ ref('distinct_ratings') }} as rated
semi join {{ ref('probe') }} as probe
    on rated.user_id = {{ as_id('probe.user_id', id_types.user) }} and rated.item_id = {{ as_id('probe.item_id', id_types.item) }}
