{# Each subject's neighbors, numbered by overlap and within one from the best.
   Reads: candidates, weights, stored_weights
   Gives: the columns of candidates, with that number as what ranks them #}
{% from 'tuning/heaps.sql' import best_first, order_column with context %}
select
    subject_no,
    neighbor_no,
    overlap,
    weight,
    cast(row_number() over (partition by subject_no order by overlap asc, {{ best_first() }}) as integer) as {{ order_column }}
from {{ ref(model.cells(has('ranked_neighbors'))) }}
