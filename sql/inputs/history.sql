{# The ratings of each query: a stored user, or ratings given for someone. item_no is NULL for an unknown item. #}
{% from 'formulas/ids.sql' import as_id %}
{% if stored_users %}
{% set hint = 'not materialized' %}
select user_no as query_no, item_no, rating
from {{ ref('known_ratings') }}
{% else %}
select given.query_no, movies.item_no, given.rating, movies.bias as item_bias
from {{ ref('given') }} as given
left join {{ ref('known_items') }} as movies on {{ as_id('given.item_id', id_types.item) }} = movies.item_id
{% endif %}
