{# The cells of a block on or above the diagonal. Spark gives all on or below it. `stage` names the cells.
   Reads: nothing
   Gives: subject_no, neighbor_no, and the cells' values #}
select * from {{ ref(stage) }}
{# Inside a case this stays here. Moved into the pair join, it would slow every row to drop a few. #}
where
    case
        when neighbor_no {{ '>' if spark else '<' }} subject_no then false
{% if stage == 'similarities' %}
    {% from 'models/neighbors/weighing.sql' import usable with context %}
    {% for each in tuning.group %}
        when {{ usable(each, tuning.own_columns('similarity', each)) }} then true
    {% endfor %}
{% else %}
        else true
{% endif %}
    end
