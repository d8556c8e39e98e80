{# The user or item id most like the one typed, which is that id if it exists. #}
{% from 'formulas/ids.sql' import as_id %}
{% set type = id_types | attr(axis) %}
with candidates as (
    select {{ axis }}_id as id from {{ ref('source') }}
    where {{ axis }}_id = {{ as_id(bind(typed), type) }}
{% if search %}
    union all
    select distinct {{ axis }}_id as id from {{ ref('source') }}
{% endif %}
)

select id from candidates
{% if search %}
order by
    damerau_levenshtein(lower(cast(id as varchar)), lower({{ bind(typed[:100]) }})),
    abs(try_cast(id as double) - try_cast({{ bind(typed) }} as double)),
    id
{% endif %}
limit 1
