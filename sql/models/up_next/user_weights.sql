{# w = n^(−1/2), scaled to a mean of 1 over the ratings, so that a few heavy raters do not decide everything.
   Reads: known_users
   Gives: user_no, weight #}
select user_no, sum(n_ratings) over () / sum(sqrt(n_ratings)) over () / sqrt(n_ratings) as weight
from {{ ref('known_users') }}
