{% from 'models/factors/algebra.sql' import rating_by_factors %}

{# lo + share (hi − lo). A scale is taken to reach down to 1, so that among fours and fives a four is no dislike. #}
{% macro share_of_scale(share) -%}
{% set low = [summary.low, 1.0] | min if summary.high > summary.low else summary.low -%}
{{ (low + share * (summary.high - low)) | literal }}
{%- endmacro %}

{# The rating that `factors` predicts, unclamped. An item that is newer than the fit is a usual one. #}
{% macro estimate(outlook, item) -%}
{{ rating_by_factors(outlook, outlook ~ '.taste', 'coalesce(%s.factors, %s.usual_factors)' % (item, outlook), 'coalesce(%s.bias, %s.usual_bias)' % (item, outlook)) }}
{%- endmacro %}

{# The chance of liking: logistic(1.5 (estimate − lo − 0.625 (hi − lo)) / noise). It is 1 if all ratings are equal. #}
{% macro chance(estimate, noise) -%}
case when {{ noise }} = 0 then 1 else 1 / (1 + exp(-1.5 * ({{ estimate }} - {{ share_of_scale(0.625) }}) / {{ noise }})) end
{%- endmacro %}

{# A history without times asks about taste, not about what comes next, so it gets no trend. #}
{% macro trend(outlook, item) -%}
case when {{ outlook }}.timed then coalesce({{ item }}.trend, 1) else 1 end
{%- endmacro %}

{% macro novelty(item) -%}
{{ 'pow(%s.n_ratings, %s)' % (item, (-model.novelty) | literal) if model.novelty else '1' }}
{%- endmacro %}
