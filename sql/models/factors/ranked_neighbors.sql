{# Neighbors by the cosine of their factors, without the bias. Each length includes the variances, so the unsure rank low.
   Reads: item_factors, subjects, tastes, all_tastes, given, known_users
   Gives: subject_no, neighbor_no, rank, weight, overlap #}
{% from 'tuning/lists.sql' import by_merit with context %}
{% macro direction(number, table, vector) -%}
{{ number }} as number, cast({{ table }}.{{ vector }}[:-2] as double[]) as direction, list_sum({{ table }}.variances[:-2]) as doubt
{%- endmacro %}
with everyone as (
    select {{ direction('learned.item_no', 'learned', 'factors') if model.axis == 'item' else direction('learned.query_no', 'learned', 'taste') }}
    from {{ ref('item_factors' if model.axis == 'item' else 'all_tastes') }} as learned
),

ours as (
{% if model.axis == 'item' %}
    select everyone.* from everyone inner join {{ ref('subjects') }} as subjects on everyone.number = subjects.subject_no
{% else %}
    select {{ direction('askers.user_no', 'tastes', 'taste') }}
    from {{ ref('tastes') }} as tastes
    cross join (
        select coalesce(max(people.user_no), -1) as user_no
        from {{ ref('known_users') }} as people
        semi join {{ ref('given') }} as given on people.user_id = given.user_id
    ) as askers
{% endif %}
),

compared as (
    select
        ours.number as subject_no,
        theirs.number as neighbor_no,
        list_inner_product(ours.direction, theirs.direction) / nullif(sqrt(
            (list_inner_product(ours.direction, ours.direction) + ours.doubt)
            * (list_inner_product(theirs.direction, theirs.direction) + theirs.doubt)
        ), 0) as weight
    from everyone as theirs
    inner join ours on theirs.number <> ours.number
)

select
    subject_no,
    neighbor_no,
    cast(row_number() over (order by round(weight, 9) desc, neighbor_no asc) as integer) as rank,
    weight,
    cast(null as integer) as overlap
from compared
where weight >= 1e-6
