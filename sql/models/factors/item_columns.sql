{# The items' factors for numpy, one column for each number.
   Reads: item_factors
   Gives: item_no, bias_0, and factors_N, variances_N and pull_N for each N #}
select
{% for name in ['factors', 'variances', 'pull'] %}{% for at in range(model.k + 1) %}
    {{ name }}[{{ at + 1 }}] as {{ name }}_{{ at }},
{% endfor %}{% endfor %}
    bias as bias_0,
    item_no
from {{ ref('item_factors') }}
