{# What each of a user's ratings adds to an item's score.
   Reads: contributions
   Gives: the columns of contributions, score #}
select *, sum(contribution) over () as score from {{ ref('contributions') }}
order by 1 asc
