{# A table without its rows about rare items.
   Reads: learned, public_items
   Gives: the table's columns #}
select learned.* from {{ ref('learned') }} as learned
{% for column in numbered %}
semi join {{ ref('public_items') }} as public_{{ column }} on learned.{{ column }} = public_{{ column }}.item_no
{% endfor %}
order by learned.rowid
