{# Stands in for `pairs` in SQL that must run anywhere.
   Reads: nothing
   Gives: the columns of pairs #}
-- The ratings to predict.
{% set columns = written.pairs %}
{% include 'engine/given_rows.sql' %}
