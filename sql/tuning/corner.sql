{# Some rows of the upper triangle, among the `size` most active users or items.
   Reads: triangle
   Gives: subject_no, neighbor_no, and the cells' values #}
select * from {{ ref('triangle') }}
where subject_no between {{ first }} and {{ last }} and neighbor_no >= subject_no and neighbor_no < {{ size }}
