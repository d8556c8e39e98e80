{# The explanation of a prediction, with what the ranker says of the same item.
   Reads: explanation, targets, reasons, titles
   Gives: the columns of explanation, list_score, because #}
{% set as_listed = "(select query_no, item_no, 1 as rank, 'model' as source from %s)" % ref('targets') %}
select
    parts.*,
    (select max(scored.score) from {{ ref('explanation', model=ranker) }} as scored) as list_score,
    (
        select max(coalesce(titles.title, cast(titles.item_id as varchar)))
        from {{ ref('reasons', model=ranker, chosen=as_listed) }} as reasons
        inner join {{ ref('titles') }} as titles on reasons.item_id = titles.item_id
    ) as because
from {{ ref('explanation') }} as parts
order by 1 asc
