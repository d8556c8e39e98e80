{# Numbered ratings, with one column per way of centering them. #}
{% from 'formulas/vectors.sql' import entry %}
{% macro entries(ratings, spaces, summary, ref) %}
select
    rated.user_no,
    rated.item_no,
{% for space in spaces %}
    {{ entry(space.center, space.iuf, 'rated.rating', 'people', 'movies', summary) }} as {{ space.name }}_entry{{ ',' if not loop.last }}
{% endfor %}
from {{ ratings }} as rated
{% if spaces | selectattr('center', 'in', ['user', 'baseline']) | list %}
inner join {{ ref('known_users') }} as people on rated.user_no = people.user_no
{% endif %}
{% if spaces | selectattr('center', 'in', ['item', 'baseline']) | list or spaces | selectattr('iuf') | list %}
inner join {{ ref('known_items') }} as movies on rated.item_no = movies.item_no
{% endif %}
{% endmacro %}
