{# The ratings of each query: a stored user, or ratings given for someone. item_no is NULL for an unknown item. #}
{% if stored_users %}
{% set hint = 'not materialized' %}
select user_no as query_no, item_no, rating
from {{ ref('known_ratings') }}
{% else %}
select given.query_no, given.item_id, given.rating, movies.item_no, movies.id_rank, movies.mean, movies.bias, movies.iuf
from {{ ref('given') }} as given
left join {{ ref('known_items') }} as movies on given.item_id = movies.item_id
{% endif %}
