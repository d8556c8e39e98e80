select subject_no, neighbor_no, rank, weight, overlap
from {{ ref('fitted') }}
order by subject_no, rank
