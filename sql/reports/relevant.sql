{# The tested ratings that a list should find: the liked ones. #}
{% from 'formulas/scale.sql' import liked %}
select user_id, item_id
from {{ ref('pairs') }}
{% if not dataset.counts %}
where {{ liked('rating', summary) }}
{% endif %}
