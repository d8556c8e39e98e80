{% from 'formulas/dialect.sql' import wide_integer %}

{#
  One integer that orders neighbors by |weight| to nine places, then larger overlap, then smaller id.
  A heap on one key is several times faster than a sort on three.
#}
{% macro rank_key(weight, overlap, id_rank, similarity, summary) -%}
{% set ids = summary.size(similarity.axis) -%}
{% set overlaps = summary.most_ratings(similarity.axis) + 1 -%}
{% set largest = [1, similarity.single_overlap_scale / similarity.smoothing, overlaps | string | length if similarity.scaled else 1] | max -%}
{% set type = 'bigint' if largest * 1.001e9 * overlaps * ids < 2 ** 63 else wide_integer() -%}
(cast(round(abs({{ weight }}) * 1e9) as {{ type }}) * {{ overlaps }} + {{ overlap }}) * {{ ids }} - {{ id_rank }}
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
