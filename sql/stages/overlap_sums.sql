{#
  Stage 2: sums over the dimensions that a row and a neighbor share. Both engines drop the sums that nothing reads.
  Grouping by the neighbor first keeps the sums being updated in cache, since the columns arrive in that order.
#}
{% from 'formulas/dialect.sql' import skewed_join %}
{% set other = 'item' if axis == 'user' else 'user' %}
select
    theirs.neighbor_no,
    ours.row_no,
{% for space in spaces %}
    {% set x, y = 'ours.%s_entry' % space.name, 'theirs.%s_entry' % space.name %}
    sum({{ x }} * {{ y }}) as {{ space.name }}_products,
    {% if similarities | selectattr('space', 'eq', space) | selectattr('measure', 'eq', 'cosine') | list %}
    sum({{ x }} * {{ x }}) as {{ space.name }}_row_squares,
    sum({{ y }} * {{ y }}) as {{ space.name }}_column_squares,
    {% endif %}
    {% if space.center == 'none' %}
    sum(({{ x }} - {{ y }}) * ({{ x }} - {{ y }})) as {{ space.name }}_squared_gaps,
    sum(abs({{ x }} - {{ y }})) as {{ space.name }}_gaps,
    {% endif %}
{% endfor %}
    cast(count(*) as integer) as overlap
from {{ skewed_join(ref('column_vectors'), 'theirs', ref('row_vectors'), 'ours', 'dimension_no', spark and ref('known_%ss' % other), other ~ '_no') -}}
group by theirs.neighbor_no, ours.row_no
