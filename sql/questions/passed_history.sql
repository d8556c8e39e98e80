{# Stands in for `given`: the ratings passed in for someone who is not stored.
   Reads: arguments
   Gives: query_no, user_id, item_id, rating, rated_at #}
{% from 'formulas/ids.sql' import as_id %}
{% from 'formulas/scale.sql' import as_rating %}
with passed as (
    select
        unnest(given_items) as item_id,
        cast(unnest(given_ratings) as double) as rating,
{% if question.arguments.given_times is parameter %}
        cast(cast(times_by_item[unnest(cast(given_items as varchar[]))] as timestamptz) as timestamp) as given_time
    {# A bare NULL has no keys to look in, so the MAP goes through text. #}
    from (
        select given_items, given_ratings, cast(cast(given_times as varchar) as map(varchar, varchar)) as times_by_item
        from {{ ref('arguments') }}
    ) as asked
    where
        case
            when coalesce(list_has_all(cast(given_items as varchar[]), map_keys(times_by_item)), true) then true
            else error('rated_at has a time for an item that is not among the ratings.')
        end
{% else %}
        unnest(cast(given_times as timestamp[])) as given_time
    from {{ ref('arguments') }}
{% endif %}
)

select
    0 as query_no,
    cast(null as {{ id_types.user }}) as user_id,
    {{ as_id('item_id', id_types.item) }} as item_id,
    {{ as_rating('rating', dataset.counts) }} as rating,
    given_time as rated_at
from passed
{# A filter, since an error() in a column that nothing reads is optimized away. #}
where
    case
        when rating is null{{ ' or rating = 0' if dataset.counts }} then false
{% if dataset.counts %}
        when rating < 0 then error('The count ' || rating || ' is negative.')
{% else %}
        when not rating between {{ allowed.low | literal }} and {{ allowed.high | literal }}
            then error('The rating ' || rating || ' lies outside the scale {{ allowed }}.')
{% endif %}
{% if id_types.item == 'BIGINT' %}
        when {{ as_id('item_id', 'BIGINT') }} is null
            then error('''' || item_id || ''' is not an item id. find_items() looks up a title.')
{% else %}
        {# A MAP with one bare number among its keys turns '007' into 7. #}
        when {{ dataset.padded_ids | literal }} and typeof(item_id) <> 'VARCHAR'
            then error('Item ids in this file are text. Quote every one, or leading zeros are lost.')
{% endif %}
        else true
    end
