{# Every fitted model's rows along one axis, in the users' own ids. #}
with fitted as (
    select cast(null as varchar) as method, *
    from {{ ref('no_neighbors') }}
{% for label, table in models.items() %}
    union all
    select {{ label | literal }} as method, * from {{ table }}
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
