{# Stage 4: the candidates, cut to the best `keep` of each row if the method prunes. #}
{% from 'formulas/dialect.sql' import kth_key %}
{% if ranking.keep %}
with cutoffs as (
    select row_no, {{ kth_key(ranking.keep) }} as rank_key
    from {{ ref('candidates') }}
    group by row_no
)

{% endif %}
select candidates.*
from {{ ref('candidates') }} as candidates
{% if ranking.keep %}
inner join cutoffs on candidates.row_no = cutoffs.row_no
{# As a difference this stays a filter, and the join on row_no stays an array lookup. #}
where candidates.rank_key - cutoffs.rank_key >= 0
{% endif %}
