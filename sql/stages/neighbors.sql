{# Stage 6: the votes that count. Methods that differ only in k share the largest k, and `place` tells them apart. #}
{% from 'formulas/dialect.sql' import middle_key, top %}
{% if ranking.cut == 'top' %}
{% set groups = ['question_no', 'overlap'] if ranking.per_dimension else ['question_no'] %}
{{ top(ref('votes'), groups, (['weight', 'vote'] + details) | reject('in', groups) | list, methods | map(attribute='k') | max) }}
{% elif ranking.cut == 'half' %}
with cutoffs as (
    select question_no, {{ middle_key() }} as rank_key
    from {{ ref('votes') }}
    group by question_no
)

select votes.*
from {{ ref('votes') }} as votes
inner join cutoffs on votes.question_no = cutoffs.question_no
where votes.rank_key - cutoffs.rank_key >= 0
{% else %}
select * from {{ ref('votes') }}
{% endif %}
