{# By user, so that a macro reads only one user's part of the table.
   Reads: distinct_ratings
   Gives: user_id, item_id, rating, rated_at #}
select user_id, item_id, rating, rated_at from {{ ref('distinct_ratings') }}
order by user_id, item_id
