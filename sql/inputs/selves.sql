{# Which stored user each query is, since nobody is their own neighbor. #}
{% if stored_users %}
select user_no as query_no, user_no
from {{ ref('known_users') }}
{% else %}
select distinct given.query_no, people.user_no
from {{ ref('given') }} as given
inner join {{ ref('known_users') }} as people on given.user_id = people.user_id
{% endif %}
