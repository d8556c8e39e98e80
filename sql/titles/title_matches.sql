{# The items that best fit each thing wanted, in each way: by IMDb id, by item id, and by title. Several of one way are
   ambiguous. An id counts only if what stands beside it agrees.
   Reads: claimed_items, imdb_numbers, title_fits, titles, wanted_names
   Gives: wanted_no, item_id, title, year, way #}
with by_id as (
    select claimed.wanted_no, claimed.item_id, 0 as looseness, claimed.way
    from {{ ref('claimed_items') }} as claimed
    inner join {{ ref('wanted_names') }} as wanted on claimed.wanted_no = wanted.wanted_no
    inner join {{ ref('titles') }} as titles on claimed.item_id = titles.item_id
    left join {{ ref('title_fits') }} as fits on claimed.wanted_no = fits.wanted_no and claimed.item_id = fits.item_id
    where
        (claimed.way = 'imdb' or claimed.item_id = wanted.item_id)
        and case
            when fits.item_id is not null or wanted.title = titles.title then true
            when wanted.title is null or titles.title is null then coalesce(abs(wanted.year - titles.year) <= 1, true)
            {# IMDb translates titles, and its ids mean the same everywhere, so the year is enough. #}
            else claimed.way = 'imdb' and abs(wanted.year - titles.year) <= 1
        end
),

candidates as (
    select wanted_no, item_id from {{ ref('title_fits') }}
    union
    select wanted_no, item_id from by_id
),

other_films as (
    select fits.wanted_no, fits.item_id
    from candidates as fits
    inner join {{ ref('wanted_names') }} as wanted on fits.wanted_no = wanted.wanted_no
    inner join {{ ref('imdb_numbers') }} as links on fits.item_id = links.item_id
    group by fits.wanted_no, fits.item_id
    having bool_and(wanted.imdb_no <> links.imdb_no)
),

matches as (
    select *, way as kind from by_id
    union all
    select *, 'title' as kind from {{ ref('title_fits') }}
)

select distinct matches.wanted_no, titles.item_id, titles.title, titles.year, matches.way
from matches
anti join other_films on matches.wanted_no = other_films.wanted_no and matches.item_id = other_films.item_id
inner join {{ ref('titles') }} as titles on matches.item_id = titles.item_id
qualify matches.looseness = min(matches.looseness) over (partition by matches.wanted_no, matches.kind)
order by matches.wanted_no asc, titles.item_id asc
