{# Stands in for `pairs` in SQL that must run anywhere.
   Reads: nothing
   Gives: the columns of pairs #}
{% from 'questions/written_rows.sql' import written_rows with context %}
-- The ratings to predict.
{{ written_rows(written.pairs) }}
