{# The neighbors behind one prediction, each with its share of the shift. `cluster` also shows the half that it ignores.
   Reads: neighbors, votes, targets, history, known_ratings, known_users, known_items, titles
   Gives: rank, neighbor_id, title, half or dimension, overlap, similarity, weight, rating, vote, contribution #}
{% from 'models/neighbors/weighing.sql' import amplified, weighted with context %}
{% from 'tuning/heaps.sql' import best_first with context %}
{% set weight = amplified('weight', model.amplify) %}
with counted as (
    select
        neighbor_no,
        {{ weight }} as weight,
        {{ weighted('%s * vote' % weight, 'sum(abs(%s)) over ()' % weight, model.damping) }} as contribution
    from {{ ref('neighbors') }}
),

ranked as (
    select *, cast(row_number() over (order by {{ 'overlap desc, ' if model.per_dimension }}{{ best_first() }}) as integer) as rank
    from {{ ref('votes' if model.half else 'neighbors') }}
)

select
    ranked.rank,
    others.{{ model.axis }}_id as neighbor_id,
    {{ 'titles.title' if model.axis == 'item' else 'cast(null as varchar) as title' }},
{% if model.half %}
    case when counted.neighbor_no is null then 'non-similar' else 'similar' end as half,
{% elif model.per_dimension %}
    ranked.overlap as dimension,
{% endif %}
    ranked.overlap,
    ranked.weight as similarity,
    coalesce(counted.weight, 0) as weight,
    theirs.rating,
    ranked.vote,
    coalesce(counted.contribution, 0) as contribution
from ranked
left join counted on ranked.neighbor_no = counted.neighbor_no
inner join {{ ref('known_%ss' % model.axis) }} as others on ranked.neighbor_no = others.{{ model.axis }}_no
{% if model.axis == 'item' %}
left join {{ ref('titles') }} as titles on others.item_id = titles.item_id
left join {{ ref('history') }} as theirs on ranked.neighbor_no = theirs.item_no
{% else %}
left join (
    select rated.user_no, rated.rating
    from {{ ref('known_ratings') }} as rated
    inner join {{ ref('targets') }} as targets on rated.item_no = targets.item_no
) as theirs on ranked.neighbor_no = theirs.user_no
{% endif %}
