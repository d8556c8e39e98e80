{# The points of one target, largest first.
   Reads: points, targets, titles
   Gives: rank, neighbor_id, title, weight, rating, vote, contribution #}
select
    cast(row_number() over (order by round(parts.points, 9) desc, parts.id_rank asc) as integer) as rank,
    parts.rated_id as neighbor_id,
    titles.title,
    parts.weight,
    parts.rating,
    parts.vote,
    parts.points as contribution
from {{ ref('points') }} as parts
inner join {{ ref('targets') }} as targets on parts.item_no = targets.item_no
left join {{ ref('titles') }} as titles on parts.rated_id = titles.item_id
