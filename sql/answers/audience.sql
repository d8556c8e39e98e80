{# The users whose list of one item scores it highest.
   Reads: result
   Gives: rank, user_id, score, predicted_rating, because, source #}
select
    cast(row_number() over (
        order by source = 'model' desc, round(score, 9) desc nulls last, round(predicted_rating, 9) desc nulls last, user_id asc
    ) as integer) as rank,
    user_id,
    score,
    predicted_rating,
    because,
    source
from {{ ref('result') }}
order by 1
limit {{ length }}
