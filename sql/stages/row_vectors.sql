{# The subjects' vectors. A dimension is an item if user-based, else a user. #}
{% from 'formulas/blocks.sql' import in_block %}
select
    subjects.row_no,
    vectors.{{ 'item_no' if axis == 'user' else 'user_no' }} as dimension_no,
{% for space in spaces %}
    vectors.{{ space.name }}_entry{{ ',' if not loop.last }}
{% endfor %}
from {{ ref('history_vectors' if axis == 'user' else 'rating_vectors') }} as vectors
inner join {{ ref('subjects') }} as subjects on vectors.{{ axis }}_no = subjects.subject_no
where {{ in_block('subjects.row_no', block) }}
