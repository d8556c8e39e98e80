{# Stands in for `given` in SQL that must run anywhere.
   Reads: nothing
   Gives: the columns of given #}
-- The ratings that the new users reveal.
{% set columns = written.given %}
{% include 'engine/given_rows.sql' %}
