{# A table of a fit, after users and items have been given new numbers. Rows about one that is gone are dropped.
   Reads: learned, old_numbers, known_users, known_items
   Gives: the table's columns #}
{% set axis = model.axis %}
{% if numbered %}
with changes as (
    select earlier.{{ axis }}_no as old_no, later.{{ axis }}_no as new_no
    from {{ ref('old_numbers') }} as earlier
    inner join {{ ref('known_%ss' % axis) }} as later on cast(earlier.{{ axis }}_id as varchar) = cast(later.{{ axis }}_id as varchar)
)

{% endif %}
select learned.*{% if numbered %} replace ({% for column in numbered %}new_{{ column }}.new_no as {{ column }}{{ ', ' if not loop.last }}{% endfor %}){% endif %}  -- noqa: RF02
from {{ ref('learned') }} as learned
{% for column in numbered %}
inner join changes as new_{{ column }} on learned.{{ column }} = new_{{ column }}.old_no
{% endfor %}
