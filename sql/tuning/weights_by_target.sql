{# The stored weights that lead to an allowed item. In this order the sums being updated stay in the cache.
   Reads: ranked_neighbors, allowed_items
   Gives: subject_no, neighbor_no, weight #}
select weights.subject_no, weights.neighbor_no, weights.weight
from {{ ref('ranked_neighbors') }} as weights
semi join {{ ref('allowed_items') }} as allowed on weights.neighbor_no = allowed.item_no
order by weights.neighbor_no, weights.subject_no
