{# The neighbors behind one prediction, each with its share of the shift. `cluster` also shows the half that it ignores. #}
{% from 'formulas/ranking.sql' import amplified, weighted %}
{% set weight = amplified('chosen.weight', method.amplify) %}
with counted as (
    select
        chosen.neighbor_no,
        {{ weight }} as weight,
        {{ weighted('%s * chosen.vote' % weight, 'sum(abs(%s)) over ()' % weight, method.damping) }} as contribution
    from {{ ref('neighbors') }} as chosen
)

select
    cast(row_number() over (order by {{ 'votes.overlap desc, ' if method.per_dimension }}votes.rank_key desc) as integer) as rank,
    votes.neighbor_no,
    votes.overlap,
    votes.weight as similarity,
    coalesce(counted.weight, 0) as weight,
    votes.vote,
    coalesce(counted.contribution, 0) as contribution,
    counted.neighbor_no is not null as counts
from {{ ref('votes') }} as votes
{{ 'left' if method.half else 'inner' }} join counted on votes.neighbor_no = counted.neighbor_no
