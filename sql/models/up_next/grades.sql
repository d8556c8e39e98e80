{# Every rating counts alike here, a dislike too, by its user's weight.
   Reads: known_ratings, user_weights
   Gives: user_no, item_no, grade #}
{% set hint = 'not materialized' %}
select rated.user_no, rated.item_no, people.weight as grade
from {{ ref('known_ratings') }} as rated
inner join {{ ref('user_weights') }} as people on rated.user_no = people.user_no
