{# What is known of each target before any model is asked.
   Reads: targets, profiles, known_items
   Gives: the columns of targets, user_mean, item_mean, baseline, history_length #}
{% from 'formulas/centering.sql' import expected with context %}
-- The two means, and the answer of last resort: baseline = global mean + user bias + item bias
select targets.*, people.mean as user_mean, movies.mean as item_mean, coalesce(people.n_ratings, 0) as history_length,
    {{ expected('baseline') }} as baseline
from {{ ref('targets') }} as targets
left join {{ ref('profiles') }} as people on targets.query_no = people.query_no
left join {{ ref('known_items') }} as movies on targets.item_no = movies.item_no
