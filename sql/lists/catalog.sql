{# What a list needs to know of each item. popular_rank is the order in which items fill a short list.
   Reads: known_items
   Gives: item_no, item_id, n_ratings, n_liked, popular_rank #}
{% set hint = 'not materialized' %}
select item_no, item_id, n_ratings, n_liked, popular_rank from {{ ref('known_items') }}
