{# X: every rating as a grade.
   Reads: known_ratings
   Gives: user_no, item_no, grade #}
{% from 'models/ease/grading.sql' import grade %}
{% set hint = 'not materialized' %}
select user_no, item_no, {{ grade('rating', summary) }} as grade from {{ ref('known_ratings') }}
