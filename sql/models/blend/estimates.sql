{# The weighted mean of the parts' predictions. It is a fallback only if all of them are.
   Reads: targets, predictions
   Gives: the columns of targets, history_length, baseline, base, shift, neighbors #}
{% macro alias(at) %}{{ model.parts[at].name }}_{{ at + 1 }}{% endmacro %}
{# One line for each part, where `@` stands for the part and `#` for its share. #}
{% macro over_parts(term, joint='+') %}
{%- for share in model.shares %}{{ '\n        %s ' % joint if not loop.first }}{{ term | replace('@', alias(loop.index0)) | replace('#', share | literal) }}{% endfor -%}
{% endmacro %}
-- estimate = base + shift = Σ share · prediction, over the parts of the blend. It is a fallback only if all of them are.
select targets.*, {{ alias(0) }}.history_length,
    {{ over_parts('# * @.prediction') }} as baseline,
    {{ over_parts('# * @.base') }} as base,
    case when {{ over_parts("@.source = 'model'", 'or') }}
    then {{ over_parts('# * (@.prediction - @.base)') }}
    end as shift,
    {{ over_parts('@.neighbors') }} as neighbors
from {{ ref('targets') }} as targets
{% for part in model.parts %}
inner join {{ ref('predictions', model=part) }} as {{ alias(loop.index0) }} on targets.target_no = {{ alias(loop.index0) }}.target_no
{% endfor %}
