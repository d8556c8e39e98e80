{# Which stored user each query is, since nobody is their own neighbor. #}
{% from 'formulas/ids.sql' import as_id %}
{% if stored_users %}
select user_no as query_no, user_no
from {{ ref('known_users') }}
{% else %}
select distinct given.query_no, people.user_no
from {{ ref('given') }} as given
inner join {{ ref('known_users') }} as people on {{ as_id('given.user_id', id_types.user) }} = people.user_id
{% endif %}
