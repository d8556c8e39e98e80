{# Everything that DuckDB and Spark spell differently. #}

{# The `value` of the k best rows of each group, and if asked their place. #}
{% macro top(rows, groups, value, k, placed) %}
select
    {{ groups | join(', ') }},
{% if placed %}
    {{ 'place' if spark else 'generate_subscripts(best, 1) as place' }},
{% endif %}
    {{ 'element_at(best, place)' if spark else 'unnest(best)' }} as {{ value }}
from (
    select {{ groups | join(', ') }}, max_by({{ value }}, rank_key, {{ k }}) as best
    from {{ rows }}
    group by {{ groups | join(', ') }}
) as heaps
{% if spark %}
lateral view explode(sequence(1, size(best))) as place
{% endif %}
{% endmacro %}

{# Aggregates: the key of a group's k-th best row, and of the last row in its better half. #}
{% macro kth_key(k) -%}
{{ 'array_min(max_by(rank_key, rank_key, %d))' % k if spark else 'list_min(max(rank_key, %d))' % k }}
{%- endmacro %}

{% macro middle_key() -%}
{% if spark -%}
element_at(sort_array(collect_list(rank_key), false), cast(ceil(count(*) / 2) as integer))
{%- else -%}
percentile_disc(0.5) within group (order by rank_key desc)
{%- endif %}
{%- endmacro %}

{% macro wide_integer() %}{{ 'decimal(38, 0)' if spark else 'hugeint' }}{% endmacro %}

{#
  Joins two relations on a key that a few values dominate. On Spark a busy key is cut into shares: each row of `split`
  goes to one share and each row of `copied` to all, so that no task gets a whole popular item or heavy user.
  `loads` has the key as `load_key` and its n_ratings.
#}
{% macro skewed_join(copied, copied_as, split, split_as, key, loads, load_key) %}
{% if spark %}
{% set shares = 'least(cast(ceil(loads.n_ratings / 256) as integer), 256)' %}
(
    select copied.*, explode(sequence(0, {{ shares }} - 1)) as share
    from {{ copied }} as copied
    inner join {{ loads }} as loads on copied.{{ key }} = loads.{{ load_key }}
) as {{ copied_as }}
inner join (
    select split.*, pmod(split.row_no, {{ shares }}) as share
    from {{ split }} as split
    inner join {{ loads }} as loads on split.{{ key }} = loads.{{ load_key }}
) as {{ split_as }}
    on {{ copied_as }}.{{ key }} = {{ split_as }}.{{ key }} and {{ copied_as }}.share = {{ split_as }}.share
{% else %}
{{ copied }} as {{ copied_as }}
inner join {{ split }} as {{ split_as }} on {{ copied_as }}.{{ key }} = {{ split_as }}.{{ key }}
{% endif %}
{% endmacro %}
