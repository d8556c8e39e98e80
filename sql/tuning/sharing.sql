{#
  Models that run together share one pass over the ratings. `for_each` repeats some columns for each way in which the
  models differ at that level, and `own` renames the columns so that each model reads its own. Alone, a model gets
  its columns once, as written.
#}
{% macro for_each(level) -%}
{% for each in (tuning.group or [model]) | unique(attribute=level) -%}
{{ own(caller(each) | trim, each) }}{{ ',\n    ' if not loop.last }}
{%- endfor %}
{%- endmacro %}

{% macro own(text, each=model) -%}
{{ tuning.own_columns(text, each) }}
{%- endmacro %}

{# Whether any of the models that run together has one of some values. #}
{% macro any_has(attribute, values) -%}
{{ 'yes' if (tuning.group or [model]) | selectattr(attribute, 'in', values) | list }}
{%- endmacro %}

{# Models that differ only in k share the largest k, and `place` tells their neighbors apart. #}
{% macro within_k(each) -%}
{% if each.k and tuning.counted | selectattr('k', 'gt', each.k) | list %} filter (where place <= {{ each.k }}){% endif %}
{%- endmacro %}

{% macro for_each_counted() -%}
{% for each in tuning.counted or [model] -%}
{{ own(caller(each) | trim, each) }}{{ ',\n    ' if not loop.last }}
{%- endfor %}
{%- endmacro %}

{# The gap between two ratings, if they are all that a pair shares. Unweighted, the cosine's sums tell it, which saves one. #}
{% macro gap_of_one(each) -%}
{% if tuning.block and not each.iuf -%}
abs(sqrt(xx) - case when xy < 0 then -1 else 1 end * sqrt(yy))
{%- else -%}
rating_gap
{%- endif %}
{%- endmacro %}
