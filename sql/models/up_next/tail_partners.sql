{# The items that each user vouches for outside the inverse: their most rated ones within it, and as many beyond it.
   Without this cap a few heavy raters, whose word counts least, would make nearly all of the pairs.
   Reads: known_ratings
   Gives: user_no, item_no #}
select user_no, item_no
from {{ ref('known_ratings') }}
where user_no in (
    select rated.user_no from {{ ref('known_ratings') }} as rated
    where rated.item_no >= {{ model.max_items }}
)
qualify row_number() over (partition by user_no, item_no >= {{ model.max_items }} order by item_no asc) <= {{ model.tail_partners }}
order by item_no >= {{ model.max_items }} asc, user_no asc
