{# How many rows the pair join of a whole similarity matrix has. #}
select sum(cast(n_ratings as double) * n_ratings) as pair_rows
from {{ ref('known_items' if axis == 'user' else 'known_users') }}
