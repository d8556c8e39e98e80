{# B_ij = T_ij / (1 + 5 Σ_i T_ij / n_j). All the items of one heavy rater point at their rare item, but they are one witness.
   So a whole history can add at most 0.2 for each rating that an item has.
   Reads: tail_neighbors, known_items
   Gives: subject_no, neighbor_no, weight #}
select tail.subject_no, tail.neighbor_no, tail.weight / (1 + 5 * sums.incoming / movies.n_ratings) as weight
from {{ ref('tail_neighbors') }} as tail
inner join (
    select neighbor_no, sum(weight) as incoming from {{ ref('tail_neighbors') }}
    group by neighbor_no
) as sums on tail.neighbor_no = sums.neighbor_no
inner join {{ ref('known_items') }} as movies on tail.neighbor_no = movies.item_no
