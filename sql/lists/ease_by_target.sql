{# Stands in for `ease` in blocks of lists. In this order the sums being updated stay in the cache. #}
select subject_no, neighbor_no, weight from {{ ref('ease') }}
order by neighbor_no, subject_no
