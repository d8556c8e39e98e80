{#
  Numbers users or items densely, most active first. id_rank keeps the order of their own ids, for breaking ties.
  A tile is a run of users that holds tile_size ratings.
#}
{% macro numbering(axis, source, tile_size=none) %}
select
    {{ axis }}_id,
    cast(row_number() over (order by count(*) desc, {{ axis }}_id asc) - 1 as integer) as {{ axis }}_no,
    cast(row_number() over (order by {{ axis }}_id) - 1 as integer) as id_rank,
{% if tile_size %}
    cast(floor(sum(count(*)) over (order by count(*) desc, {{ axis }}_id asc) / {{ tile_size }}) as integer) as tile,
{% endif %}
    cast(count(*) as integer) as n_ratings,
    avg(rating) as mean
from {{ source }}
group by {{ axis }}_id
{% endmacro %}
