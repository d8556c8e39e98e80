{# The rows of the similarity matrix that the questions need. #}
select distinct row_no, subject_no
from {{ ref('questions') }}
