{# T_ij = G_ij / (2 G_ii + 30), for the pairs that the inverse does not reach. Ties go to the more rated item.
   Reads: tail_gram, diagonal
   Gives: subject_no, neighbor_no, overlap, weight, most_neighbors, and what ranks them #}
{% from 'tuning/heaps.sql' import ordering with context %}
{% from 'tuning/joins.sql' import after_summing with context %}
{% set weight = '(pairs.product / (2 * own.product + 30))' %}
select pairs.subject_no, pairs.neighbor_no, 0 as overlap, {{ weight }} as weight, own.most_neighbors, {{ ordering(weight, 0, 'pairs.neighbor_no') }}
from {{ ref('tail_gram') }} as pairs
inner join {{ ref('diagonal') }} as own on pairs.subject_no = own.item_no
where {{ after_summing('pairs.subject_no <> pairs.neighbor_no and greatest(pairs.subject_no, pairs.neighbor_no) >= %d' % model.max_items, 'pairs.product') }}
