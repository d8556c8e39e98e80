{#
  The targets, seen along the method's axis. The subject is whose neighbors we need: the query if user-based, else the
  item. The topic is the other one. Blocks that compute only the asked rows want those numbered without gaps.
#}
{% set subject, topic = ('query_no', 'item_no') if axis == 'user' else ('item_no', 'query_no') %}
select
    {% if dense_rows %}
    cast(dense_rank() over (order by {{ subject }}) - 1 as integer) as row_no,
    {% else %}
    {{ subject }} as row_no,
    {% endif %}
    {{ subject }} as subject_no,
    {{ topic }} as topic_no,
    target_no,
    cast({{ 'row_number() over (order by %s, target_no)' % subject if sorted_for_blocks else 'target_no' }} as integer) as question_no
from {{ ref('targets') }}
where query_no is not null and item_no is not null and rated is null
