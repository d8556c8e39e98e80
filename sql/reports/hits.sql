{# Every listed item, and whether its user liked it in the test.
   Reads: chosen, queries, relevant
   Gives: query_no, rank, item_no, hit #}
{% from 'formulas/ids.sql' import as_id %}
select chosen.query_no, chosen.rank, chosen.item_no, relevant.item_id is not null as hit
from {{ ref('chosen') }} as chosen
inner join {{ ref('queries') }} as queries on chosen.query_no = queries.query_no
left join {{ ref('relevant') }} as relevant
    on queries.user_id = relevant.user_id and chosen.item_id = {{ as_id('relevant.item_id', id_types.item) }}
