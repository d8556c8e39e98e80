{# One user's or item's neighbors, as users see them. #}
{% from 'formulas/lists.sql' import length_of %}
select
    ranked.rank,
    others.{{ axis }}_id,
{% if axis == 'item' %}
    titles.title,
{% endif %}
    ranked.weight as similarity,
    ranked.overlap
from {{ ref('ranked_neighbors') }} as ranked
{% if from_fit %}
inner join {{ ref('subjects') }} as subjects on ranked.subject_no = subjects.subject_no
{% endif %}
inner join {{ ref('known_%ss' % axis) }} as others on ranked.neighbor_no = others.{{ axis }}_no
{% if axis == 'item' %}
left join {{ ref('titles') }} as titles on others.item_id = titles.item_id
{% endif %}
where ranked.rank <= {{ length_of(list_length, ref) }}
order by ranked.rank
