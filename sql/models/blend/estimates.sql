{# The weighted mean of the parts' predictions. It is a fallback only if all of them are.
   Reads: targets, predictions
   Gives: the columns of targets, history_length, baseline, base, shift, neighbors #}
{% macro mean_of(column) %}{% for share in model.shares %}{{ ' + ' if not loop.first }}{{ share | literal }} * part_{{ loop.index }}.{{ column }}{% endfor %}{% endmacro %}
-- estimate = {% for part in model.parts %}{{ ' + ' if not loop.first }}{{ '%g' % model.shares[loop.index0] }} · {{ part.name }}{% endfor %}

select targets.*, part_1.history_length,
    {{ mean_of('prediction') }} as baseline,
    {{ mean_of('base') }} as base,
    case when 'model' in ({% for part in model.parts %}{{ ', ' if not loop.first }}part_{{ loop.index }}.source{% endfor %})
        then {{ mean_of('prediction') }} - ({{ mean_of('base') }})
    end as shift,
    {% for part in model.parts %}{{ ' + ' if not loop.first }}part_{{ loop.index }}.neighbors{% endfor %} as neighbors
from {{ ref('targets') }} as targets
{% for part in model.parts %}
inner join {{ ref('predictions', model=part) }} as part_{{ loop.index }} on targets.target_no = part_{{ loop.index }}.target_no
{% endfor %}
