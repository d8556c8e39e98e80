{# A table of saved evaluations with one run added or replaced.
   Reads: nothing
   Gives: run, and the columns of `added` #}
{% if earlier %}
select * from {{ earlier }}
where run <> {{ bind(run) }}
union all by name
{% endif %}
select cast({{ bind(run) }} as varchar) as run, * from {{ added }}
