{# A line such as `12:` names the movie of the lines below it. It stays as a blank row, so that rows keep their place. #}
{% from 'load/splitting.sql' import carried_down %}
with marked as (
    select *, case when contains(cell_0, ':') then trim(cell_0, ': ') end as heading
    from {{ ref('cells') }}
),

carried as (
    select *, {{ carried_down('heading') }} as movie
    from marked
)

select
    case when heading is null then cell_0 end as user_field,
    case when heading is null and trim(cell_0) <> '' then movie end as item_field,
{% for role, at in roles.items() if at %}
    cell_{{ at }} as {{ role }}_field,
{% endfor %}
    ragged{{ ', record_no' if numbered }}
from carried
