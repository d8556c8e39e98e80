select * from {{ ref('known_ratings') }}
order by user_no, item_no
