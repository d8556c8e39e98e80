{# Weights from the sums in `overlaps`. NULL stands for undefined. #}

{# sum(xy) / (|x| |y| + shrink * variance). A length this small is rounding error around a constant rater's mean. #}
{% macro cosine(sums, lengths, shrinkage) -%}
case when {{ lengths }} > 1e-12 then {{ sums }}products / ({{ lengths }}{{ ' + ' ~ shrinkage | literal if shrinkage }}) end
{%- endmacro %}

{% macro measure(similarity, summary) -%}
{% set name = similarity.space.name -%}
{% set sums = 'sums.%s_' % name -%}
{% set shrinkage = similarity.shrink * summary.variance -%}
{% if similarity.measure == 'cosine' -%}
{{ cosine(sums, 'sqrt(%srow_squares * %scolumn_squares)' % (sums, sums), shrinkage) }}
{%- elif similarity.measure == 'whole_cosine' -%}
{{ cosine(sums, 'row_norms.%s_norm * others.%s_norm' % (name, name), shrinkage) }}
{%- elif similarity.measure == 'euclidean' -%}
1 / (1 + sqrt({{ sums }}squared_gaps))
{%- elif similarity.measure == 'manhattan' -%}
1 / (1 + {{ sums }}gaps / sums.overlap)
{%- elif similarity.measure == 'product' -%}
{{ sums }}products
{%- endif %}
{%- endmacro %}

{# |x - y| of the one shared rating. Unless IUF has scaled them, the cosine's own sums tell it, which saves a sum. #}
{% macro single_gap(space) -%}
{% set sums = 'sums.%s_' % space.name -%}
{% if space.iuf -%}
sums.none_gaps
{%- else -%}
abs(sqrt({{ sums }}row_squares) - case when {{ sums }}products < 0 then -1 else 1 end * sqrt({{ sums }}column_squares))
{%- endif %}
{%- endmacro %}

{# One shared rating gives a cosine of 1 whatever its values, so methods drop it or use scale / (|gap| + smoothing). #}
{% macro weight(similarity, summary) -%}
{% set usual = measure(similarity, summary) ~ (' * log10(sums.overlap)' if similarity.scaled else '') -%}
{% if similarity.single_overlap == 'same' -%}
{{ usual }}
{%- else -%}
case
    when sums.overlap > 1 then {{ usual }}
{% if similarity.single_overlap == 'by_difference' %}
    else {{ similarity.single_overlap_scale | literal }} / ({{ single_gap(similarity.space) }} + {{ similarity.smoothing | literal }})
{% endif %}
end
{%- endif %}
{%- endmacro %}

{# Whether a weight makes a neighbor: it is not 0 at nine places, and positive where the method asks for that. #}
{% macro usable(similarity, value) -%}
{{ value ~ ' >= 1e-6' if similarity.positive else 'abs(%s) >= 5e-10' % value }}
{%- endmacro %}
