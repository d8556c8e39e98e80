{# The ratings that a database has taken from serving copies, while there are none. Ids are text, since files differ. #}
select '' as copy_path, '' as export_id, '' as user_id, '' as item_id, 0e0 as rating
where false
