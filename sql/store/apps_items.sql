{# The titles that an app has added to a serving copy, or changed there. #}
with taken as (
    select cast(item_id as {{ id_types.item }}) as item_id, title, year, genres
    from {{ ref('taken_items') }}
    where export_id in (select export.export_id from {{ ref('export') }} as export)
)

select item_id, title, year, genres from {{ ref('titles') }}
except
select item_id, title, year, genres from taken
except
select exported.item_id, exported.title, exported.year, exported.genres
from {{ ref('exported_items') }} as exported
anti join taken on cast(exported.item_id as {{ id_types.item }}) = taken.item_id
