{# Stands in for `history` when each query is a stored user, under their own number.
   Reads: known_ratings
   Gives: query_no, item_no, rating #}
{% set hint = 'not materialized' %}
-- Each user's ratings.
select user_no as query_no, item_no, rating from {{ ref('known_ratings') }}
