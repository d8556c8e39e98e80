{# The digests of forgotten users' ids, with those of one more `forget`.
   Reads: forgotten_users
   Gives: forget_no, salt, digest #}
{% from 'store/digests.sql' import digest %}
with this_time as (
    select coalesce(max(forget_no), 0) + 1 as forget_no, coalesce(any_value(salt), {{ bind(new_salt) }}) as salt
    from {{ ref('forgotten_users') }}
)

select * from {{ ref('forgotten_users') }}
union all
select this_time.forget_no, this_time.salt, {{ digest('this_time.salt', 'leaving.user_id') }} as digest
from this_time
cross join unnest({{ bind(users) }}) as leaving (user_id)
