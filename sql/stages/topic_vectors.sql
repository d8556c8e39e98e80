{#
  The ratings that vote. A heap does least work when the best come first. Whole norms favor active neighbors, and
  the other measures favor those with small overlaps.
#}
{% from 'formulas/entries.sql' import entries %}
{% set hint = 'not materialized' %}
{% if sorted_votes %}
{{ entries(ref('known_ratings'), spaces | rejectattr('iuf') | list, summary, ref) -}}
order by rated.{{ 'item_no' if axis == 'user' else 'user_no' }} asc, rated.{{ axis }}_no {{ 'asc' if similarities[0].measure == 'whole_cosine' else 'desc' }}
{% else %}
{{ entries(by_topic or ref('known_ratings'), [ranking.similarity.space._replace(iuf=false)], summary, ref) }}
{% endif %}
