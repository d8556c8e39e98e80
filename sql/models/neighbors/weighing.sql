{# Whether a weight makes a neighbor: it is not 0 at nine places, and positive where the model asks for that. #}
{% macro usable(each, weight) -%}
{{ weight ~ ' >= 1e-6' if each.positive else 'abs(%s) >= 5e-10' % weight }}{{ ' and abs(%s) < 1e300' % weight if each.weight }}
{%- endmacro %}

{# sign(w) |w|^power #}
{% macro amplified(weight, power) -%}
{% if power == 0 -%}
cast(sign({{ weight }}) as double)
{%- elif power == 1 -%}
{{ weight }}
{%- elif power == 2 -%}
{{ weight }} * abs({{ weight }})
{%- else -%}
sign({{ weight }}) * pow(abs({{ weight }}), {{ power | literal }})
{%- endif %}
{%- endmacro %}

{# numerator / (sum(|w|) + damping). Signed weights in the denominator would explode when they cancel. #}
{% macro weighted(numerator, total_weight, damping) -%}
{{ numerator }} / nullif({{ total_weight }}{{ ' + ' ~ damping | literal if damping }}, 0)
{%- endmacro %}

{# Aggregates over the neighbors. #}
{% macro totals() -%}
{% from 'tuning/sharing.sql' import for_each_counted, within_k with context -%}
{% call(each) for_each_counted() -%}
{% set weight, counted = amplified('weight', each.amplify), within_k(each) -%}
sum({{ weight }} * vote){{ counted }} as total_vote,
    sum(abs({{ weight }})){{ counted }} as total_weight, count(*){{ counted }} as n_votes
{%- if question.with_overlaps %}, cast(sum(overlap){{ counted }} as double) as total_overlap{% endif %}
{%- endcall %}
{%- endmacro %}
