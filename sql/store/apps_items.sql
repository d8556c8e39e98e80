{# The titles that an app has added to a serving copy, or changed there. #}
select item_id, title, year, genres from {{ ref('titles') }}
except
select item_id, title, year, genres from {{ ref('exported_items') }}
