{# B_ij = 0.5 G_ij / (2 G_ii + 30), for the pairs that the inverse does not reach. Ties go to the more rated item.
   Reads: gram, diagonal
   Gives: subject_no, neighbor_no, overlap, weight, most_neighbors, and what ranks them #}
{% from 'tuning/heaps.sql' import ordering with context %}
{% set weight = '(0.5 * pairs.product / (2 * own.product + 30))' %}
select pairs.subject_no, pairs.neighbor_no, 0 as overlap, {{ weight }} as weight, own.most_neighbors, {{ ordering(weight, 0, 'pairs.neighbor_no as id_rank' if not tuning.block else 'pairs.neighbor_no') }}
from {{ ref('gram') }} as pairs
inner join {{ ref('diagonal') }} as own on pairs.subject_no = own.item_no
where pairs.subject_no <> pairs.neighbor_no and greatest(pairs.subject_no, pairs.neighbor_no) >= {{ model.max_items }}
