{# The statistics of each query that has a history.
   Reads: history
   Gives: query_no, n_ratings, mean, bias #}
{% from 'formulas/biases.sql' import bias with context %}
-- The user's mean, and their bias = Σ(r − global mean − item bias) / (n + reg_user)
select query_no, count(*) as n_ratings, avg(rating) as mean,
    {{ bias('user', 'count(*)', 'avg(rating)', 'coalesce(sum(bias), 0)') }} as bias
from {{ ref('history') }}
group by query_no
