{# For how many users each method of a saved run has the lowest error. A tie counts for all who share it.
   Reads: nothing
   Gives: run, method, users_won, share #}
with judged as (
    select run, method, round(rmse, 9) = min(round(rmse, 9)) over (partition by run, user_id) as won
    from error_by_user
)

select run, method, cast(count_if(won) as integer) as users_won, count_if(won) / count(*) as share
from judged
group by run, method
order by run asc, users_won desc, method asc
