{# G_ii, and how many neighbors outside the inverse an item's ratings can vouch for.
   Reads: grades
   Gives: item_no, product, most_neighbors #}
select item_no, sum(grade) as product, least({{ model.tail_per_rating }} * count(*), {{ model.keep }}) as most_neighbors
from {{ ref('grades') }}
group by item_no
