{# Stands in for `profiles` when each query is a stored user.
   Reads: known_users
   Gives: query_no, n_ratings, mean, bias #}
{% set hint = 'not materialized' %}
-- Each user's mean and bias.
select user_no as query_no, n_ratings, mean, bias from {{ ref('known_users') }}
