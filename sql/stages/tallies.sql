{# Each method's weighted sum of votes, per question or, for numpy to combine, per question and dimension. #}
{% from 'formulas/ranking.sql' import amplified %}
{% set largest_k = methods | map(attribute='k') | select | max | default(none) %}
select
{% for method in methods %}
    {% set weight = amplified('weight', method.amplify) %}
    {% set counted = 'case when place <= %d then %%s end' % method.k if method.k != largest_k else '%s' %}
    sum({{ counted % (weight ~ ' * vote') }}) as votes_{{ loop.index0 }},
    sum({{ counted % ('abs(%s)' % weight) }}) as weight_{{ loop.index0 }},
    count({{ counted % 1 if method.k != largest_k else '*' }}) as neighbors_{{ loop.index0 }},
    {{ 'sum(%s)' % (counted % 'overlap') if with_overlaps else 'cast(null as double)' }} as overlaps_{{ loop.index0 }},
{% endfor %}
    question_no{{ ', dimension' if by_dimension }}
from {{ ref('neighbors') }}
group by question_no{{ ', dimension' if by_dimension }}
