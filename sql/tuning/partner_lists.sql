{# For Spark's pair join: the rows of the stage named `stage`, as one list for each user or item that pairs them.
   Reads: nothing
   Gives: user_no or item_no, partners #}
{% set key = model.across ~ '_no' %}
select {{ key }}, list(struct_pack(*columns(* exclude ({{ key }}))) order by {{ model.axis }}_no asc) as partners
from {{ ref(stage) }}
group by {{ key }}
