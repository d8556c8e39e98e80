{# Stands in for `pairs`: the rows of a file, in order. In a fill, those without a rating are the questions.
   Reads: asked, queries
   Gives: target_no, query_no unless the users are stored, user_id, item_id, rating #}
select
    cast(asked.rowid as integer) as target_no,
{% if not question.stored_users %}
    queries.query_no,
{% endif %}
{% for axis in ['user', 'item'] %}
    {{ ('cast(asked.%s_id as varchar)' if id_types | attr(axis) == 'VARCHAR' else 'asked.%s_id') % axis }} as {{ axis }}_id,
{% endfor %}
    asked.rating
from {{ ref('asked') }} as asked
{% if not question.stored_users %}
inner join {{ ref('queries') }} as queries on cast(asked.user_id as varchar) = cast(queries.user_id as varchar)
{% endif %}
{% if question.unrated_only %}
where asked.rating is null
{% endif %}
