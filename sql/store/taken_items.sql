{# The titles that a database has taken from serving copies, while there are none. #}
select '' as copy_path, '' as export_id, '' as item_id, '' as title, 0 as year, [''] as genres
where false
