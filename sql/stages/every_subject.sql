{# Stands in for `subjects` when the whole matrix is wanted. #}
select {{ axis }}_no as row_no, {{ axis }}_no as subject_no
from {{ ref('known_%ss' % axis) }}
