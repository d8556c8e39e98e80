{# Spark's lower triangle as the upper one, in strips of rows, so that a block can skip most of it in either direction.
   Reads: half_matrix
   Gives: subject_no, neighbor_no, and the cells' values #}
select half.neighbor_no as subject_no, half.subject_no as neighbor_no, half.* exclude (subject_no, neighbor_no)
from {{ ref('half_matrix') }} as half
order by half.neighbor_no // {{ height }} asc, half.subject_no asc
