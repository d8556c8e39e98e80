{# One row per neighbor. base plus the contributions is the prediction before clamping. With no neighbors, one row. #}
{% set asks = method.kind == 'neighbors' %}
select
{% if asks %}
    voters.rank,
    others.{{ axis }}_id as neighbor_id,
    {{ 'titles.title' if axis == 'item' else 'cast(null as varchar) as title' }},
    {% if method.half %}
    case voters.counts when true then 'similar' when false then 'non-similar' end as half,
    {% elif method.per_dimension %}
    voters.overlap as dimension,
    {% endif %}
    voters.overlap,
    voters.similarity,
    voters.weight,
    theirs.rating,
    voters.vote,
{% endif %}
    {{ 'coalesce(voters.contribution, 0)' if asks else '0e0' }} as contribution,
    predictions.base,
    predictions.prediction,
    predictions.source
from {{ ref('predictions') }} as predictions
{% if asks %}
left join {{ ref('voters') }} as voters on predictions.source = 'model'
left join {{ ref('known_%ss' % axis) }} as others on voters.neighbor_no = others.{{ axis }}_no
    {% if axis == 'item' %}
left join {{ ref('titles') }} as titles on others.item_id = titles.item_id
left join {{ ref('history') }} as theirs on voters.neighbor_no = theirs.item_no
    {% else %}
left join (
    select rated.user_no, rated.rating
    from {{ ref('known_ratings') }} as rated
    inner join {{ ref('targets') }} as targets on rated.item_no = targets.item_no
) as theirs on voters.neighbor_no = theirs.user_no
    {% endif %}
order by voters.rank
{% endif %}
