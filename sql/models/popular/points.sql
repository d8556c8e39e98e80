{# Popularity is the same for everyone, so no item earns points.
   Reads: nothing
   Gives: query_no, item_no, points #}
select 0 as query_no, 0 as item_no, 0e0 as points
where false
