{# An item's neighbors under the first of some `models`, or the one that the caller names, or by genre and year if it has no ratings.
   Reads: nearest, alike_by_genre, arguments
   Gives: rank, item_id, title, similarity, overlap, source #}
{% set names = (models | map(attribute='name') | list + models | map(attribute='label') | map('lower') | list) | unique | list %}
{% for each in models %}
select * from {{ ref('nearest', model=each) }}
union all
{% endfor %}
select * from {{ ref('alike_by_genre') }}
union all
select null as rank, null as item_id, null as title, null as similarity, null as overlap, null as source
from {{ ref('arguments') }} as arguments
where
    case
        when arguments.wanted_method is null or list_contains({{ names | literal }}, arguments.wanted_method) then false
        else error('''' || arguments.wanted_method || {{ ("' is not a fitted method that compares items. Choose from: %s." % models | map(attribute='name') | join(', ')) | literal }})
    end
order by 1 asc
