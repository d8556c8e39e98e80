{# What each of a user's ratings adds to an item's ease score. #}
select
    cast(row_number() over (order by round(parts.contribution, 9) desc, parts.id_rank asc) as integer) as rank,
    parts.source_id as neighbor_id,
    titles.title,
    parts.weight,
    parts.rating,
    parts.grade as vote,
    parts.contribution,
    sum(parts.contribution) over () as score
from {{ ref('contributions') }} as parts
inner join {{ ref('targets') }} as targets on parts.item_no = targets.item_no
left join {{ ref('titles') }} as titles on parts.source_id = titles.item_id
order by rank
