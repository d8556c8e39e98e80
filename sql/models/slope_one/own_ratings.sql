{# The queries' ratings, with the query's number as user_no.
   Reads: history
   Gives: user_no, item_no, rating #}
{% set hint = 'not materialized' %}
-- The items that the user rated.
select query_no as user_no, item_no, rating from {{ ref('history') }}
