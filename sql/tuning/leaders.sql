{# Each query's largest totals: twice as many as its list holds.
   Reads: point_totals
   Gives: the columns of point_totals #}
select totals.*
from {{ ref('point_totals') }} as totals
inner join (
    select query_no, list_min(max(total, {{ 2 * question.length }})) as total
    from {{ ref('point_totals') }}
    where total > 0
    group by query_no
) as cutoffs on totals.query_no = cutoffs.query_no
where totals.total >= cutoffs.total
