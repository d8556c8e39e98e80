{# How macros reach a table. A macro's names resolve in the caller's database, but a view's resolve in its own, and no
   other file has this view's name. A temporary table would still win, so the two with everyday names check for one.
   Reads: nothing
   Gives: the columns of `table`, and the rowid of ratings #}
select *{{ ', rowid' if table == 'ratings' }} from {{ table }}
{% if not table.startswith('dbrec_') %}
where (
    select
        case
            when count(*) = 0 then true
            else error('A temporary table named {{ table }} hides the one in the file. Drop or rename it.')
        end
    from duckdb_tables() as listed
    where listed.temporary and lower(listed.table_name) = '{{ table }}'
)
{% endif %}
