{# The numbers of a Summary.
   Reads: user_numbers, item_numbers
   Gives: n_ratings, n_users, n_items, most_by_user, most_by_item, mean #}
select
    cast(sum(n_ratings) as bigint) as n_ratings,
    (select count(*) from {{ ref('user_numbers') }}) as n_users,
    count(*) as n_items,
    (select max(people.n_ratings) from {{ ref('user_numbers') }} as people) as most_by_user,
    max(n_ratings) as most_by_item,
    sum(n_ratings * mean) / sum(n_ratings) as mean
from {{ ref('item_numbers') }}
