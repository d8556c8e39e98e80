{# Stands in for `subjects` when the whole matrix is wanted.
   Reads: known_users, known_items
   Gives: subject_no #}
select {{ model.axis }}_no as subject_no from {{ ref('known_%ss' % model.axis) }}
