{# σ, the standard deviation of all ratings. Rounding hides the order in which threads summed.
   Reads: known_ratings
   Gives: mean, deviation #}
select round(avg(rating), 9) as mean, round(stddev_pop(rating), 9) as deviation from {{ ref('known_ratings') }}
