{# Each user's factors and bias, and the variance of each.
   Reads: equations
   Gives: query_no, taste, variances #}
{% from 'models/factors/algebra.sql' import solved %}
{% set hint = 'materialized' %}
-- taste = the solution, by Gauss-Jordan elimination. The variance of each of its numbers is 1 / the system's diagonal.
select query_no, list_transform(system, lambda r, c: 1 / r[c]) as variances, {{ solved('system') }} as taste
from {{ ref('equations') }}
