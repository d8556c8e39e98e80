{# The tables and views of a database, and its macros if asked.
   Reads: nothing
   Gives: name, kind, comment #}
with everything as (
    select database_name, schema_name, table_name as name, 'table' as kind, comment from duckdb_tables()
    union all
    select database_name, schema_name, view_name as name, 'view' as kind, comment from duckdb_views()
{% if with_macros %}
    union all
    select database_name, schema_name, function_name as name, if(function_type = 'macro', 'macro', 'macro table') as kind, comment
    from duckdb_functions()
    where not internal
{% endif %}
)

select distinct if(schema_name = 'main', name, schema_name || '.' || name) as name, kind, coalesce(comment, '') as comment
from everything
where database_name = {{ bind(database) }}
