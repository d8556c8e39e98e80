{# For each question, the user's items that share a rater with the one asked about.
   Reads: questions, own_ratings, differences
   Gives: target_no, neighbor_no, overlap, difference #}
{% from 'tuning/joins.sql' import vote_join with context %}
-- Each of them that shares a rater with j votes with its difference.
select questions.target_no, cells.neighbor_no, cells.overlap, cells.difference
from {{ vote_join('own_ratings', ref('differences'), 'rating') }}
