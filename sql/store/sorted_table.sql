{# A table of a fit, in the order in which a question reads least of it.
   Reads: learned
   Gives: the table's columns #}
select * from {{ ref('learned') }}
{% if order %}
order by {{ order | join(', ') }}
{% endif %}
