{# What a database has taken from copies, until it has dbrec_taken: nothing, or the plain rows of dbrec 0.1.
   Reads: taken_ratings, taken_items
   Gives: copy_path, key, state #}
{% from 'store/digests.sql' import digested %}
{% if has_plain_rows %}
{{ digested(ref('taken_ratings'), ref('taken_items'), 'taken.copy_path', 'taken.export_id') }}
{% else %}
select '' as copy_path, cast(0 as ubigint) as key, cast(0 as ubigint) as state
where false
{% endif %}
