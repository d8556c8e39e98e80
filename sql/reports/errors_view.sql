{# Saved errors by user, or in bands that double in width.
   Reads: nothing
   Gives: run, method, the user or band, n, rmse, mae #}
{% set band = 'cast(case when %s < 1 then 0 else pow(2, floor(log2(%s))) end as integer)' % (column, column) %}
select
    run,
    method,
    {{ '%s as %s' % (band, name) if name != column else name }},
    count(*) as n,
    sqrt(avg(pow(prediction - actual, 2))) as rmse,
    avg(abs(prediction - actual)) as mae
from evaluation_predictions
where {{ column }} is not null
group by run, method, {{ name }}
order by run, method, {{ name }}
