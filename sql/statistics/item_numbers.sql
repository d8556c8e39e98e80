{# The items, numbered.
   Reads: training
   Gives: item_id, item_no, id_rank, n_ratings, mean #}
{% from 'statistics/numbering.sql' import numbering %}
-- The items, numbered from the most rated.
{{ numbering('item', ref('training')) }}
