{# Stage 1, vectors. They are never stored: plain ratings compress to a quarter of their size. #}
{% from 'formulas/entries.sql' import entries %}
{% set hint = 'not materialized' %}
{{ entries(ref('known_ratings'), spaces, summary, ref) }}
