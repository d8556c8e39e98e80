{# The public view of the users' or the items' statistics.
   Reads: known_users, known_items
   Gives: user_id or item_id, n_ratings, mean, bias, and for items iuf and n_liked #}
{% if axis == 'user' %}
select user_id, n_ratings, mean, bias
from {{ ref('known_users') }}
{% else %}
select item_id, n_ratings, mean, bias, iuf, n_liked
from {{ ref('known_items') }}
{% endif %}
