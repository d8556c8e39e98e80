{# The items that have any of the wanted genres. In a macro, a genre that no item has is an error.
   Reads: arguments, titles
   Gives: item_id #}
select tagged.item_id
from (select unnest(wanted_genres) as name from {{ ref('arguments') }}) as wanted
left join (select item_id, unnest(genres) as tag from {{ ref('titles') }}) as tagged on lower(wanted.name) = lower(tagged.tag)
where
    case
        when tagged.item_id is not null then true
        else error('Unknown genre ''' || wanted.name || '''. See: select distinct unnest(genres) from items')
    end
