{# The statistics of each query that has a history. #}
{% from 'formulas/vectors.sql' import bias %}
{% if stored_users %}
{% set hint = 'not materialized' %}
select user_no as query_no, n_ratings, mean, bias
from {{ ref('known_users') }}
{% else %}
select
    query_no,
    count(*) as n_ratings,
    avg(rating) as mean,
    {{ bias('count(*)', 'avg(rating)', 'coalesce(sum(bias), 0)', reg_user, summary) }} as bias
from {{ ref('history') }}
group by query_no
{% endif %}
