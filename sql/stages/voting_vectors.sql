{# The ratings that can vote. In topic order, one question's votes arrive together, while its heap is in the cache. #}
{% set hint = 'not materialized' %}
select * from {{ ref('rating_vectors' if axis == 'user' else 'history_vectors') }}
{% if sorted_for_blocks %}
order by {{ 'item_no, user_no' if axis == 'user' else 'user_no, item_no' }}
{% endif %}
