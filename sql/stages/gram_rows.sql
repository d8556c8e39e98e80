{# Some rows of the upper triangle of ease's Gram matrix. #}
select row_no, neighbor_no, similarity_{{ similarities.index(method.similarity) }} as product
from {{ ref('triangle') }}
where row_no between {{ first }} and {{ first + rows - 1 }} and neighbor_no < {{ size }}
