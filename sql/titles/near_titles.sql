{# The titles to suggest for one that is too far off to be found.
   Reads: sought, title_names
   Gives: item_id, title, year #}
{% from 'formulas/titles.sql' import without_article %}
with compared as (
    select names.item_id, names.title, names.year, max(jaro_winkler_similarity(sought.phrase, {{ without_article('names.words') }})) as likeness
    from {{ ref('title_names') }} as names
    cross join {{ ref('sought') }} as sought
    group by names.item_id, names.title, names.year
)

select item_id, title, year
from compared
where likeness > 0.8
order by likeness desc, item_id asc
limit 5
