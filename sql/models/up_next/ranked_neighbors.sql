{# B: each item's `keep` largest weights by size, from the inverse and the tail. The most positive ranks first.
   Reads: inverse, tail_weights
   Gives: subject_no, neighbor_no, rank, weight, overlap #}
{% from 'tuning/lists.sql' import by_merit with context %}
{% set has_tail = summary.n_items > model.max_items %}
with weights as (
    select subject_no, neighbor_no, weight from {{ ref('inverse') }}
{% if has_tail %}
    union all
    select subject_no, neighbor_no, weight from {{ ref('tail_weights') }}
    where subject_no < {{ model.max_items }}
{% endif %}
),

kept as (
    select * from weights
    qualify row_number() over (partition by subject_no order by {{ by_merit('abs(weight)', 'neighbor_no') }} desc) <= {{ model.keep }}
{% if has_tail %}
    union all
    select subject_no, neighbor_no, weight from {{ ref('tail_weights') }}
    where subject_no >= {{ model.max_items }}
{% endif %}
)

select
    subject_no,
    neighbor_no,
    cast(row_number() over (partition by subject_no order by {{ by_merit('weight', 'neighbor_no') }} desc) as integer) as rank,
    cast(weight as float) as weight,
    cast(null as integer) as overlap
from kept
