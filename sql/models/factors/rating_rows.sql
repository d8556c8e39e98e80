{# Some users' or items' ratings for numpy, one row after another. `rows` maps each to its position.
   Reads: known_ratings
   Gives: column_no, rating #}
select {{ across }}_no as column_no, cast(rating as float) as rating
from {{ ref('known_ratings') }}
where {{ axis }}_no between {{ first }} and {{ last }}
order by {{ axis }}_no, {{ across }}_no
