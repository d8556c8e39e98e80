{# The sums, with the length of each whole vector. The neighbors' are stored with the statistics.
   Reads: overlap_sums, subject_vectors, known_users, known_items
   Gives: the columns of overlap_sums, x_norm, y_norm #}
{% from 'formulas/centering.sql' import norm with context %}
{% from 'tuning/sharing.sql' import own with context %}
{% set normed = (tuning.group or [model]) | selectattr('whole_norms') | unique(attribute='space') | list %}
-- The length of each whole vector, shared or not: x_norm = √Σx², y_norm = √Σy²
select sums.*{% for each in normed %}, {{ own('ours.x_norm, theirs.%s_norm as y_norm' % each.space, each) }}{% endfor %}

from {{ ref('overlap_sums') }} as sums
inner join (
    select {{ model.axis }}_no{% for each in normed %}, {{ own(norm('entry') ~ ' as x_norm', each) }}{% endfor %} from {{ ref('subject_vectors') }}
    group by {{ model.axis }}_no
) as ours on sums.subject_no = ours.{{ model.axis }}_no
inner join {{ ref('known_%ss' % model.axis) }} as theirs on sums.neighbor_no = theirs.{{ model.axis }}_no
