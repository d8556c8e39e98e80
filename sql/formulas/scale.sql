{# Formulas of the rating scale [lo, hi]. #}

{# rating >= lo + 0.7 (hi - lo), with room for rounding #}
{% macro liked(rating, summary) -%}
{{ rating }} >= {{ (summary.low + 0.7 * (summary.high - summary.low) - 1e-9) | literal }}
{%- endmacro %}

{# NULL would clamp to lo: fall back first. #}
{% macro clamp(value, summary) -%}
least(greatest({{ value }}, {{ summary.low | literal }}), {{ summary.high | literal }})
{%- endmacro %}

{# Of likes, plays and purchases only the event matters. #}
{% macro as_rating(value, counts) -%}
{{ '1e0' if counts else value }}
{%- endmacro %}

{# The columns of `training`. A test that ignores time must hide it, or models would seek the latest in a random sample. #}
{% macro to_learn_from(rows, dataset) -%}
{{ rows }}.user_id, {{ rows }}.item_id, {{ as_rating(rows ~ '.rating', dataset.counts) }} as rating, {{ rows ~ '.rated_at' if dataset.uses_times else 'cast(null as timestamp) as rated_at' }}
{%- endmacro %}
