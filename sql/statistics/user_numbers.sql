{# The users, numbered. A pair join within two million ratings stays in the processor's cache, and runs twice as fast.
   Reads: training
   Gives: user_id, user_no, id_rank, tile, n_ratings, mean #}
{% from 'statistics/numbering.sql' import numbering %}
-- The users, numbered from the most active.
{{ numbering('user', ref('training'), 2_000_000) }}
