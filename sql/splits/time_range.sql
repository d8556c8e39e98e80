{# Whether the ratings can be split by time.
   Reads: distinct_ratings
   Gives: n_ratings, undated, earliest, latest, longest_history #}
select
    sum(n_ratings) as n_ratings,
    sum(undated) as undated,
    min(earliest) as earliest,
    max(latest) as latest,
    max(n_ratings) as longest_history
from (
    select count(*) as n_ratings, count(*) - count(rated_at) as undated, min(rated_at) as earliest, max(rated_at) as latest
    from {{ ref('distinct_ratings') }}
    group by user_id
) as users
