{# The ratings of the items asked about.
   Reads: known_ratings, subjects
   Gives: user_no, item_no, rating #}
{% from 'tuning/joins.sql' import of_subjects with context %}
-- Everyone's ratings of the item asked about, j.
{{ of_subjects(ref('known_ratings')) }}
