{# The items that a list may hold. Filters apply here, before any cut.
   Reads: catalog, titles, arguments, named_items, items_of_genre
   Gives: the columns of catalog #}
{% set arguments = question.arguments %}
select catalog.*
from {{ ref('catalog') }} as catalog
{% if dataset.titles_are_live or 'wanted_years' in arguments %}
inner join {{ ref('titles') }} as titles on catalog.item_id = titles.item_id
{% endif %}
{% if question.is_filtered %}
cross join {{ ref('arguments') }} as arguments
where true
{% endif %}
{% if 'unwanted_items' in arguments %}
    and not coalesce(catalog.item_id in (
        select named.item_id from {{ ref('named_items') }} as named
        where not named.is_wanted
    ), false)
{% endif %}
{% if 'wanted_items' in arguments %}
    and (arguments.wanted_items is null or catalog.item_id in (
        select named.item_id from {{ ref('named_items') }} as named
        where named.is_wanted
    ))
{% endif %}
{% if 'wanted_genres' in arguments %}
    and (coalesce(len(arguments.wanted_genres), 0) = 0 or catalog.item_id in (select tagged.item_id from {{ ref('items_of_genre') }} as tagged))
{% endif %}
{% if 'wanted_years' in arguments %}
    {% set years = 'cast(arguments.wanted_years as integer[])' %}
    and case
        when arguments.wanted_years is null then true
        when len({{ years }}) <> 2 then error('years takes the first and the last, as in [1990, 1999].')
        else titles.year between coalesce({{ years }}[1], titles.year) and coalesce({{ years }}[2], titles.year)
    end
{% endif %}
