{# The queries' ratings as vectors, with the query's number as user_no.
   Reads: history, profiles, vectors
   Gives: user_no, item_no, deviation, entry #}
{% from 'models/neighbors/entries.sql' import entries, in_words with context %}
{% from 'tuning/sharing.sql' import any_has with context %}
-- The user's own ratings as a vector: {{ in_words() }}
{% if question.stored_users %}
{% set hint = 'not materialized' %}
select * from {{ ref('vectors') }}
{% else %}
select history.query_no as user_no, history.item_no,
    {{ entries('history.rating', 'history') }}
from {{ ref('history') }} as history
{% if any_has('center', ['user', 'baseline']) %}
inner join {{ ref('profiles') }} as people on history.query_no = people.query_no
{% endif %}
{% endif %}
