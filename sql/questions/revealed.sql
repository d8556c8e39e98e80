{# Stands in for `given`: the ratings of new users in a fill. They are nobody's stored self, whatever their ids.
   Reads: filled, queries, asked
   Gives: query_no, user_id, item_id, rating, rated_at #}
{% from 'formulas/repeats.sql' import latest %}
{% from 'formulas/ids.sql' import as_id %}
{% from 'formulas/scale.sql' import as_rating %}
select
    queries.query_no,
    cast(null as {{ id_types.user }}) as user_id,
    {{ as_id('filled.item_id', id_types.item) }} as item_id,
    {{ as_rating(latest('filled', 'rowid'), dataset.counts) }} as rating,
    cast(null as timestamp) as rated_at
from {{ ref('filled') }} as filled
inner join {{ ref('queries') }} as queries on cast(filled.user_id as varchar) = cast(queries.user_id as varchar)
{% if question.held_out %}
anti join {{ ref('asked') }} as asked
    on cast(filled.user_id as varchar) = cast(asked.user_id as varchar) and cast(filled.item_id as varchar) = cast(asked.item_id as varchar)
{% endif %}
where filled.rating is not null
group by queries.query_no, filled.item_id
order by queries.query_no
