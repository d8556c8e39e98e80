{# The ratings in the order in which users are compared, or items vote, fastest.
   Reads: known_ratings
   Gives: user_no, item_no, rating #}
select * from {{ ref('known_ratings') }}
order by user_no, item_no
