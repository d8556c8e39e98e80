{# The items with enough raters that what was learned of them shows nobody's history.
   Reads: known_items
   Gives: item_no, item_id #}
select item_no, item_id from {{ ref('known_items') }}
where n_ratings >= {{ min_raters }}
