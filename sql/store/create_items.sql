{# Creates the table `items`.
   Reads: nothing
   Gives: nothing #}
create table items (item_id {{ id_types.item }} primary key, title varchar, year integer, genres varchar[])
