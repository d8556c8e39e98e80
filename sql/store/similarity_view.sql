{# Every fitted model's neighbors along one axis, in the users' own ids.
   Reads: known_users, known_items
   Gives: method, user_id or item_id, neighbor_id, rank, similarity, overlap #}
with fitted as (
    select '' as method, 0 as subject_no, 0 as neighbor_no, 0 as rank, 0e0 as weight, 0 as overlap
    where false
{% for label, table in models.items() %}
    union all
    select {{ label | literal }} as method, subject_no, neighbor_no, rank, weight, overlap from {{ table }}
{% endfor %}
)

select
    fitted.method,
    subjects.{{ axis }}_id,
    others.{{ axis }}_id as neighbor_id,
    fitted.rank,
    fitted.weight as similarity,
    fitted.overlap
from fitted
inner join {{ ref('known_%ss' % axis) }} as subjects on fitted.subject_no = subjects.{{ axis }}_no
inner join {{ ref('known_%ss' % axis) }} as others on fitted.neighbor_no = others.{{ axis }}_no
