{# The queries' ratings in the shape of rating_vectors, with the query number as user_no. #}
{% from 'formulas/vectors.sql' import entry %}
{% if stored_users %}
{% set hint = 'not materialized' %}
select * from {{ ref('rating_vectors') }}
{% else %}
select
    history.query_no as user_no,
    history.item_no,
{% for space in spaces %}
    {{ entry(space.center, space.iuf, 'history.rating', 'people', 'history', summary) }} as {{ space.name }}_entry{{ ',' if not loop.last }}
{% endfor %}
from {{ ref('history') }} as history
inner join {{ ref('profiles') }} as people on history.query_no = people.query_no
{% endif %}
