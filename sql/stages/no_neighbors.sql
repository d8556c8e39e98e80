{# An empty table for the blocks' ranked neighbors. #}
select 0 as subject_no, 0 as neighbor_no, 0 as rank, 0e0 as weight, 0 as overlap
where false
