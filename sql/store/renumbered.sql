{# A model's rows, after an append has given users and items new numbers. #}
{% set old, new = ref('old_numbers'), ref('known_%ss' % axis) %}
with changes as (
    select earlier.{{ axis }}_no as old_no, later.{{ axis }}_no as new_no
    from {{ old }} as earlier
    inner join {{ new }} as later on cast(earlier.{{ axis }}_id as varchar) = cast(later.{{ axis }}_id as varchar)
)

select subjects.new_no as subject_no, others.new_no as neighbor_no, fitted.rank, fitted.weight, fitted.overlap
from {{ ref('fitted') }} as fitted
inner join changes as subjects on fitted.subject_no = subjects.old_no
inner join changes as others on fitted.neighbor_no = others.old_no
