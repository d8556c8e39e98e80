{# The user or item id that was typed or, with `search`, the one most like it.
   Reads: source
   Gives: user_id or item_id #}
{% from 'formulas/ids.sql' import text_as_id %}
{% set id = axis ~ '_id' %}
{% if search %}
select {{ id }} from (select distinct {{ id }} from {{ ref('source') }}) as candidates
order by
    damerau_levenshtein(lower(cast({{ id }} as varchar)), lower({{ bind(typed[:100]) }})) asc,
    abs(try_cast({{ id }} as double) - try_cast({{ bind(typed) }} as double)) asc,
    {{ id }} asc
{% else %}
select {{ id }} from {{ ref('source') }}
where {{ id }} = {{ text_as_id(bind(typed), id_types | attr(axis)) }}
{% endif %}
limit 1
