{# The tables and views of another database. Outside schema main, the name has its schema.
   Reads: nothing
   Gives: name, table_schema, table_name #}
select if(table_schema = 'main', table_name, table_schema || '.' || table_name) as name, table_schema, table_name
from information_schema.tables
where table_catalog = {{ bind(database) }}
order by name asc
