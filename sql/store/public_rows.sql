{# A table without its rows about rare items. Ranks close up, since a gap would show that somebody rated such an item.
   An overlap counts people, so a small one is hidden.
   Reads: learned, public_items
   Gives: the table's columns #}
select
{% for column in columns %}
    {% if column in ('id_rank', 'popular_rank') %}
    cast(dense_rank() over (order by learned.{{ column }} asc) {{ '- 1 ' if column == 'id_rank' }}as integer) as {{ column }}
    {%- elif column == 'rank' %}
    cast(row_number() over (partition by learned.subject_no order by learned.rank asc) as integer) as rank
    {%- elif column == 'overlap' %}
    case when learned.overlap >= {{ min_raters }} then learned.overlap end as overlap
    {%- else %}
    learned."{{ column }}"
    {%- endif %}{{ ',' if not loop.last }}
{% endfor %}
from {{ ref('learned') }} as learned
{% for column in numbered %}
semi join {{ ref('public_items') }} as public_{{ column }} on learned.{{ column }} = public_{{ column }}.item_no
{% endfor %}
order by learned.rowid asc
