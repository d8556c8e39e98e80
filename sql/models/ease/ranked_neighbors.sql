{# B: each item's `keep` largest weights, by size to nine places and then by id.
   Reads: inverse, known_items
   Gives: subject_no, neighbor_no, rank, weight, overlap #}
{% from 'tuning/lists.sql' import by_merit with context %}
select
    weights.subject_no,
    weights.neighbor_no,
    cast(row_number() over (partition by weights.subject_no order by {{ by_merit('abs(weights.weight)', 'others.id_rank') }} desc) as integer) as rank,
    weights.weight,
    cast(null as integer) as overlap
from {{ ref('inverse') }} as weights
inner join {{ ref('known_items') }} as others on weights.neighbor_no = others.item_no
qualify rank <= {{ model.keep }}
