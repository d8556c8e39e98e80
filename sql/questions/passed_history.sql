{# Stands in for `given`: the ratings passed in for someone who is not stored.
   Reads: arguments
   Gives: query_no, user_id, item_id, rating, rated_at #}
{% from 'formulas/ids.sql' import as_id %}
{% from 'formulas/scale.sql' import as_rating %}
with passed as (
    select
        unnest(given_items) as item_id,
        cast(unnest(given_ratings) as double) as rating,
        {{ 'given_times' if question.arguments.given_times is parameter else 'unnest(cast(given_times as timestamp[])) as given_times' }}
    from {{ ref('arguments') }}
)

select
    0 as query_no,
    cast(null as {{ id_types.user }}) as user_id,
    {{ as_id('item_id', id_types.item) }} as item_id,
    {{ as_rating('rating', dataset.counts) }} as rating,
{% if question.arguments.given_times is parameter %}
    {# A bare NULL has no keys to look in, so the MAP goes through text. #}
    cast(cast(cast(cast(given_times as varchar) as map(varchar, varchar))[cast(item_id as varchar)] as timestamptz) as timestamp) as rated_at
{% else %}
    given_times as rated_at
{% endif %}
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
