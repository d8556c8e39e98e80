{# Stands in for `given` in SQL that must run anywhere.
   Reads: nothing
   Gives: the columns of given #}
{% from 'questions/written_rows.sql' import written_rows with context %}
-- The ratings that the new users reveal.
{{ written_rows(written.given) }}
