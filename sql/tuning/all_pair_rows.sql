{# How many rows the pair join of a whole matrix has.
   Reads: known_users, known_items
   Gives: pair_rows #}
select sum(cast(n_ratings as double) * n_ratings) as pair_rows
from {{ ref('known_%ss' % model.across) }}
