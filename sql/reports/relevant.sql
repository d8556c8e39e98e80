{# The tested ratings that a list should find: the liked ones.
   Reads: pairs
   Gives: user_id, item_id #}
{% from 'formulas/scale.sql' import liked %}
select user_id, item_id
from {{ ref('pairs') }}
{% if not dataset.counts %}
where {{ liked('rating', summary) }}
{% endif %}
