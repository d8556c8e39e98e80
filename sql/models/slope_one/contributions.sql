{# Each rated item's share of the shift.
   Reads: votes, history, titles
   Gives: rank, neighbor_id, title, overlap, rating, vote, contribution #}
select
    cast(row_number() over (order by round(abs(votes.difference), 9) desc, history.id_rank asc) as integer) as rank,
    history.item_id as neighbor_id,
    titles.title,
    cast(votes.overlap as integer) as overlap,
    history.rating,
    votes.difference as vote,
    votes.difference / count(*) over () as contribution
from {{ ref('votes') }} as votes
inner join {{ ref('history') }} as history on votes.neighbor_no = history.item_no
left join {{ ref('titles') }} as titles on history.item_id = titles.item_id
