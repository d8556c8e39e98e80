{# The grades of the items whose rows of G are needed.
   Reads: grades, subjects
   Gives: user_no, item_no, grade #}
{% from 'tuning/joins.sql' import of_subjects with context %}
{{ of_subjects(ref('grades')) }}
