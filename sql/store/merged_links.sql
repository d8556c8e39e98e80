{# The distinct links of all the `link_tables`.
   Reads: nothing
   Gives: item_id, imdb_no #}
{% from 'formulas/ids.sql' import as_id %}
select cast(null as {{ id_types.item }}) as item_id, cast(null as bigint) as imdb_no
where false
{% for table in link_tables %}
union
select {{ as_id('item_id', id_types.item) }} as item_id, imdb_no from {{ table }}
{% endfor %}
