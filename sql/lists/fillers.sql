{# The most popular items, for a list that the model leaves short: enough to fill it even if the user has rated many.
   Reads: queries, profiles, allowed_items
   Gives: query_no, item_no #}
{% from 'tuning/lists.sql' import list_length, most_popular with context %}
{% set hint = 'not materialized' %}
{% set spare = '%s + %d' % (list_length(), model.spare_fillers) %}
select queries.query_no, unnest(popular.items[:{{ spare }} + coalesce(people.n_ratings, 0)]) as item_no
from {{ ref('queries') }} as queries
left join {{ ref('profiles') }} as people on queries.query_no = people.query_no
cross join (
    select {{ most_popular(spare) }} as items from {{ ref('allowed_items') }}
) as popular
