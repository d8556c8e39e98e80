{# Deletes the saved runs that tested only these users, such as one made with --user, which names them.
   Reads: runs, run_predictions
   Gives: count #}
delete from {{ ref('runs') }}
where run in (
    select tested.run
    from {{ ref('run_predictions') }} as tested
    group by tested.run
    having bool_and(list_contains({{ bind(users) }}, cast(tested.user_id as varchar)))
)
