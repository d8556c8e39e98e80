{% if axis == 'user' %}
select user_id, n_ratings, mean, bias
from {{ ref('known_users') }}
{% else %}
select item_id, n_ratings, mean, bias, iuf, n_liked
from {{ ref('known_items') }}
{% endif %}
