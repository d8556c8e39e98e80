{# The ratings that some users gave some items, both drawn without replacement.
   Reads: known_users, known_items, distinct_ratings
   Gives: user_id, item_id, rating, rated_at #}
{% from 'formulas/shuffle.sql' import shuffled %}
with {% for axis, size in [('user', users), ('item', items)] %}drawn_{{ axis }}s as (
    select {{ axis }}_id
    from {{ ref('known_%ss' % axis) }}
    order by {{ shuffled(seed, "'%s'" % axis, axis ~ '_id') }}
    limit {{ size }}
){{ ',' if loop.first }}

{% endfor %}
select rated.*
from {{ ref('distinct_ratings') }} as rated
semi join drawn_users on rated.user_id = drawn_users.user_id
semi join drawn_items on rated.item_id = drawn_items.item_id
