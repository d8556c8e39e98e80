{# The rows of the matrix that the questions need.
   Reads: questions
   Gives: subject_no #}
select distinct subject_no from {{ ref('questions') }}
