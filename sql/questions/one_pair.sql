{# Stands in for `pairs` when one person and one item are asked about.
   Reads: arguments
   Gives: target_no, query_no, user_id, item_id #}
{% from 'formulas/ids.sql' import as_id %}
select
    0 as target_no,
    0 as query_no,
    {{ as_id('wanted_user', id_types.user) if 'wanted_user' in question.arguments else 'cast(null as %s)' % id_types.user }} as user_id,
    {{ as_id('wanted_item', id_types.item) }} as item_id
from {{ ref('arguments') }}
