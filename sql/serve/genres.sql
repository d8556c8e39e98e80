select distinct unnest(genres) as genre from {{ ref('titles') }}
order by genre
