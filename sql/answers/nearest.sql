{# One user's or item's neighbors, as users see them.
   Reads: ranked_neighbors, subjects, known_users, known_items, titles
   Gives: rank, user_id or item_id and title, similarity, overlap, and for items source #}
{% from 'tuning/lists.sql' import list_length with context %}
{% set axis = model.axis %}
select
    cast(row_number() over (order by ranked.rank asc) as integer) as rank,
    others.{{ axis }}_id,
{% if axis == 'item' %}
    titles.title,
{% endif %}
    cast(ranked.weight as double) as similarity,
    ranked.overlap{{ ",\n    'model' as source" if axis == 'item' }}
from {{ ref('ranked_neighbors') }} as ranked
{% if has('ranked_neighbors') %}
inner join {{ ref('subjects') }} as subjects on ranked.subject_no = subjects.subject_no
{% endif %}
inner join {{ ref('known_%ss' % axis) }} as others on ranked.neighbor_no = others.{{ axis }}_no
{% if axis == 'item' %}
{{ 'inner' if dataset.titles_are_live else 'left' }} join {{ ref('titles') }} as titles on others.item_id = titles.item_id
{% endif %}
{% if model.positive %}
where ranked.weight > 0
{% endif %}
qualify row_number() over (order by ranked.rank asc) <= {{ list_length() }}
order by 1 asc
