{# How many ratings each user or item has, most first, and the order of their ids.
   Reads: known_users, known_items
   Gives: n_ratings, id_rank #}
select n_ratings, id_rank from {{ ref('known_%ss' % axis) }}
order by {{ axis }}_no
