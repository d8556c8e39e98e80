{# Stands in for `given`: the ratings passed in for someone who is not stored. #}
{% from 'formulas/ids.sql' import as_id %}
with passed as (
    select unnest(given_items) as item_id, cast(unnest(given_ratings) as double) as rating
    from {{ ref('arguments') }}
)

select
    0 as query_no,
    cast(null as {{ id_types.user }}) as user_id,
    {{ as_id('item_id', id_types.item) }} as item_id,
    rating
from passed
{# A filter, since an error() in a column that nothing reads is optimized away. #}
where
    case
        when rating is null then false
        when not rating between {{ allowed.low | literal }} and {{ allowed.high | literal }}
            then error('The rating ' || rating || ' lies outside the scale {{ allowed }}.')
{% if id_types.item == 'BIGINT' %}
        when {{ as_id('item_id', 'BIGINT') }} is null
            then error('''' || item_id || ''' is not an item id. find_items() looks up a title.')
{% else %}
        {# A MAP with one bare number among its keys turns '007' into 7. #}
        when {{ padded_ids | literal }} and typeof(item_id) <> 'VARCHAR'
            then error('Item ids in this file are text. Quote every one, or leading zeros are lost.')
{% endif %}
        else true
    end
