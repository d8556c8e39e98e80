{# For each listed item, the rated item that added most to its score. Pairing them first spares most of the points.
   Reads: votes, chosen, ranked_neighbors
   Gives: query_no, rank, item_id #}
{% from 'tuning/lists.sql' import by_merit with context %}
with paired as (
    select votes.*, chosen.rank, chosen.item_no as listed_no
    from {{ ref('votes') }} as votes
    inner join {{ ref('chosen') }} as chosen on votes.query_no = chosen.query_no
    where chosen.source = 'model' and votes.is_reason
)

select paired.query_no, paired.rank, max_by(paired.item_id, {{ by_merit('paired.vote * weights.weight', 'paired.id_rank') }}) as item_id
from {{ ref('ranked_neighbors') }} as weights
inner join paired on weights.subject_no = paired.item_no and weights.neighbor_no = paired.listed_no
where weights.weight > 0
group by paired.query_no, paired.rank
