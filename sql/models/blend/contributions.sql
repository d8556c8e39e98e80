{# Each part's contributions, scaled by its share, and a row for what the scale cut off that part.
   Reads: explanation
   Gives: rank, part, neighbor_id, title, rating, contribution #}
with parts as (
    select 0 as part_no, '' as part, 0 as rank, '' as neighbor_id, '' as title, 0e0 as rating, 0e0 as contribution
    where false
{% for part in model.parts %}
    {% set explained, share = ref('explanation', model=part), model.shares[loop.index0] | literal %}
    union all by name
    select {{ loop.index }} as part_no, {{ part.label | literal }} as part, * replace ({{ share }} * contribution as contribution)
    from {{ explained }}
    where contribution <> 0
    union all by name
    select
        {{ loop.index }} as part_no,
        {{ part.label | literal }} as part,
        '(clamped to the scale)' as title,
        {{ share }} * (min(prediction - base) - sum(contribution)) as contribution
    from {{ explained }} as explained
    having abs(min(explained.prediction - explained.base) - sum(explained.contribution)) > 1e-12
{% endfor %}
)

select
    cast(row_number() over (order by parts.part_no asc, parts.rank asc nulls last) as integer) as rank,
    parts.part,
    parts.neighbor_id,
    parts.title,
    parts.rating,
    parts.contribution
from parts
