{# Every known rating as an entry of a vector. They are never stored: plain ratings compress to a quarter of the size.
   Reads: known_ratings, known_users, known_items
   Gives: user_no, item_no, deviation, entry #}
{% from 'models/neighbors/entries.sql' import entries, in_words with context %}
{% from 'tuning/sharing.sql' import any_has with context %}
{% set hint = 'not materialized' %}
-- Everyone's ratings as vectors: {{ in_words() }}
select rated.user_no, rated.item_no,
    {{ entries('rated.rating', 'movies') }}
from {{ ref('known_ratings') }} as rated
{% if any_has('center', ['user', 'baseline']) %}
inner join {{ ref('known_users') }} as people on rated.user_no = people.user_no
{% endif %}
{% if any_has('center', ['item', 'baseline']) or any_has('iuf', [true]) %}
inner join {{ ref('known_items') }} as movies on rated.item_no = movies.item_no
{% endif %}
