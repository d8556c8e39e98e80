{# How many targets name a user without ratings, and how many an unknown item.
   Reads: targets, profiles
   Gives: n_targets, without_history, unknown_items #}
select
    count(*) as n_targets,
    count(*) - count(people.query_no) as without_history,
    count(*) - count(targets.item_no) as unknown_items
from {{ ref('targets') }} as targets
left join {{ ref('profiles') }} as people on targets.query_no = people.query_no
