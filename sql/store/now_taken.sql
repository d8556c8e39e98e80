{# taken_ratings or taken_items, with a copy's changes. The rows of an export that this one replaced are dropped. #}
{% set ids, values = (['user_id', 'item_id'], ['rating']) if taken == 'taken_ratings' else (['item_id'], ['title', 'year', 'genres']) %}
with origin as (
    select {{ bind(copy_path) }} as copy_path, export_id from {{ ref('export') }}
),

changes as (
    select
        origin.*,
{% for column in ids + values %}
        {{ 'cast(changed.%s as varchar) as %s' % (column, column) if column in ids else 'changed.' ~ column }}{{ ',' if not loop.last }}
{% endfor %}
    from {{ ref(taken | replace('taken', 'apps')) }} as changed
    cross join origin
)

select * from changes
union all
select earlier.*
from {{ ref(taken) }} as earlier
cross join origin
anti join changes on earlier.export_id = changes.export_id{% for id in ids %} and earlier.{{ id }} = changes.{{ id }}{% endfor %}

where earlier.export_id = origin.export_id or earlier.copy_path <> origin.copy_path
