{# The rated items that the model knows. Their times count only if the data had times.
   Reads: history, item_facts
   Gives: query_no, item_no, item_id, id_rank, rating, moment #}
select history.query_no, history.item_no, history.item_id, history.id_rank, history.rating, case when facts.trend is not null then history.rated_at end as moment
from {{ ref('history') }} as history
inner join {{ ref('item_facts') }} as facts on history.item_no = facts.item_no
