{# The items whose title fits what was typed: the closest first, and among equals the most rated.
   Reads: close_titles, known_items
   Gives: item_id, title, year, genres, n_ratings #}
select fits.item_id, fits.title, fits.year, fits.genres, coalesce(known.n_ratings, 0) as n_ratings
from {{ ref('close_titles') }} as fits
left join {{ ref('known_items') }} as known on fits.item_id = known.item_id
order by fits.other_year asc, fits.closeness desc, coalesce(known.n_ratings, 0) desc, fits.item_id asc
