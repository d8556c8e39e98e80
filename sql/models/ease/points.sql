{# What each rated item adds to another: its vote times their weight.
   Reads: ranked_neighbors, votes
   Gives: query_no, item_no, rated_id, id_rank, rating, vote, is_reason, weight, points #}
{% set hint = '' if question.is_single else 'not materialized' %}
select
    votes.query_no,
    weights.neighbor_no as item_no,
    votes.item_id as rated_id,
    votes.id_rank,
    votes.rating,
    votes.vote,
    votes.is_reason,
    cast(weights.weight as double) as weight,
    votes.vote * weights.weight as points
from {{ ref('ranked_neighbors') }} as weights
inner join {{ ref('votes') }} as votes on weights.subject_no = votes.item_no
