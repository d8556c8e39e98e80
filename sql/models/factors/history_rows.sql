{# Some queries' ratings of the items that the model knows, for numpy, in order.
   Reads: history, item_factors, targets
   Gives: query_no, item_no, rating #}
select history.query_no, history.item_no, history.rating
from {{ ref('history') }} as history
semi join {{ ref('item_factors') }} as learned on history.item_no = learned.item_no
{% if asked_only %}
semi join (select distinct wanted.query_no from {{ ref('targets') }} as wanted) as targets on history.query_no = targets.query_no
{% endif %}
where history.query_no between {{ first }} and {{ last }}
order by history.query_no
