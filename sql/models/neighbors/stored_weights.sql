{# The weights, as a fit has stored them. Each reader's join picks its rows: stored once, all would be read.
   Reads: ranked_neighbors
   Gives: the columns of candidates #}
{% from 'tuning/heaps.sql' import stored_ordering with context %}
{% from 'tuning/joins.sql' import needed_cells with context %}
{% set hint = '' if tuning.block else 'not materialized' %}
-- The best {{ model.keep }} neighbors of each {{ model.axis }}, as `dbrec fit` stored them, by {{ model.formula }}
select subject_no, neighbor_no, overlap, weight, {{ stored_ordering() }}
from {{ ref('ranked_neighbors') }}
{{ needed_cells() }}
