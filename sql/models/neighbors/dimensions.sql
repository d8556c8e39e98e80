{# For the per-dimension methods: every vote in its place. numpy takes the best k of each overlap, and weights those.
   Reads: votes, places
   Gives: target_no, overlap, place, vote, total_weight #}
{% from 'models/neighbors/weighing.sql' import amplified %}
{% from 'tuning/heaps.sql' import order_column with context %}
{% from 'tuning/sharing.sql' import for_each_counted with context %}
select
    target_no,
    overlap,
    {{ order_column }} as place,
    vote,
    {%+ call(each) for_each_counted() %}{{ amplified('weight', each.amplify) }} as total_weight{% endcall %}

from {{ ref('votes', **{model.cells(has('ranked_neighbors')): ref('places')}) }}
