{# Sums over what a subject and a neighbor share. Grouping by the neighbor first keeps them in the cache.
   Reads: vectors, subject_vectors
   Gives: neighbor_no, subject_no, overlap, and those of xy, xx, yy, abs_gap, squared_gap and rating_gap that are used #}
{% from 'tuning/joins.sql' import pair_join with context %}
{% from 'tuning/sharing.sql' import for_each with context %}
{% set terms = {
    'xy': 'ours.entry * theirs.entry',
    'xx': 'ours.entry * ours.entry',
    'yy': 'theirs.entry * theirs.entry',
    'abs_gap': 'abs(ours.entry - theirs.entry)',
    'squared_gap': '(ours.entry - theirs.entry) * (ours.entry - theirs.entry)',
    'rating_gap': 'abs(ours.deviation - theirs.deviation)',
} %}
-- Sums over the {{ model.across }}s that x (ours) shares with each other {{ model.axis }}'s vector y (theirs). The overlap is how many those are.
select theirs.{{ model.axis }}_no as neighbor_no, ours.{{ model.axis }}_no as subject_no, count(*) as overlap,
    {%+ call(each) for_each('space') %}
    {% for name in each.sums_with(tuning.group) %}sum({{ terms[name] }}) as {{ name }}{{ (', ' if loop.index is odd else ',\n    ') if not loop.last }}{% endfor %}
    {% endcall %}

from {{ pair_join(ref('vectors'), ref('subject_vectors')) }}
group by theirs.{{ model.axis }}_no, ours.{{ model.axis }}_no
