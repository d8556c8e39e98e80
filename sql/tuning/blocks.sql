{# A block is a range of matrix rows that one statement handles. Without one, a statement handles them all. #}

{% macro in_block(column, block) -%}
{{ '%s between %d and %d' % (column, block.first, block.last) if block else 'true' }}
{%- endmacro %}

{# Within a block a cell is one small integer, which DuckDB looks up in an array instead of a hash table. #}
{% macro same_cell(subject, neighbor, cells, block) -%}
{% if block -%}
{% set height = block.last - block.first + 1 -%}
cast({{ neighbor }} as bigint) * {{ height }} + {{ subject }} = cast({{ cells }}.neighbor_no as bigint) * {{ height }} + {{ cells }}.subject_no
{%- else -%}
{{ subject }} = {{ cells }}.subject_no and {{ neighbor }} = {{ cells }}.neighbor_no
{%- endif %}
{%- endmacro %}
