{# The titles of a public copy. An item that has no title of its own is there only because somebody rated it.
   Reads: titles, public_items
   Gives: item_id, title, year, genres #}
select titles.item_id, titles.title, titles.year, titles.genres
from {{ ref('titles') }} as titles
where
    titles.item_id in (select public_items.item_id from {{ ref('public_items') }} as public_items)
    or titles.title <> cast(titles.item_id as varchar) or len(titles.genres) > 0
order by titles.item_id
