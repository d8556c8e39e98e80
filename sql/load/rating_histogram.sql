{# How often each rating occurs, rounded to stay short even when no two are equal.
   Reads: nothing
   Gives: lowest, highest, n_rows #}
with every_rating as (
{% for table in tables %}
    select rating, count(*) as n_rows from {{ table }}
    where rating is not null
    group by rating
{{ '    union all' if not loop.last }}
{% endfor %}
)

select min(rating) as lowest, max(rating) as highest, sum(n_rows) as n_rows
from every_rating
group by sign(rating), floor(ln(abs(rating) + 1) * 2000)
order by lowest
