{# μ + σ (taste · factors + item bias). The last of an item's factors is 1, and the last of a taste is the user's bias. #}
{% macro rating_by_factors(priors, taste, factors, bias) -%}
{{ priors }}.mean + {{ priors }}.deviation * (list_inner_product({{ taste }}, cast({{ factors }} as double[])) + {{ bias }})
{%- endmacro %}

{#
  Solves a linear system, given as a list of rows [A | h], by Gauss-Jordan elimination. Each step appends the row
  (−1, 0, ...), eliminates the first column and drops the first row. A is positive definite, so no pivoting is needed.
#}
{% macro solved(system) -%}
flatten(list_reduce(
    list_transform({{ system }}, lambda one_step: cast([] as double[][])),
    lambda s, one_step: list_transform(
        list_append(s[2:], list_resize([-1e0], len(s[1]), 0e0)),
        lambda r: list_transform(r[2:], lambda x, c: x - r[1] * s[1][c + 1] / s[1][1])
    ),
    {{ system }}
))
{%- endmacro %}
