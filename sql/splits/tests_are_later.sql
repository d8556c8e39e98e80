{# The share of the tested ratings that come no earlier than all that their user has in training.
   Reads: asked, training
   Gives: share #}
{% from 'formulas/ids.sql' import as_id %}
select avg(cast(coalesce(asked.rated_at >= coalesce(known.latest, asked.rated_at), false) as integer)) as share
from {{ ref('asked') }} as asked
left join (
    select user_id, max(rated_at) as latest from {{ ref('training') }}
    group by user_id
) as known on {{ as_id('asked.user_id', id_types.user) }} = known.user_id
