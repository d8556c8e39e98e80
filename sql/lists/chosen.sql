{#
  Each query's list: unrated items by score, then by popularity. Under a predictor, barely rated items come last.
  One integer holds that whole order, which lets DuckDB keep a small heap per query instead of sorting.
#}
{% set length = list_length if list_length else '(select arguments.list_length from %s as arguments)' % ref('arguments') %}
{% set thin = 'case when allowed.n_ratings < %d then %d else 0 end' % (ranker.min_ratings, 2 ** 62) if ranker.kind != 'ranker' else '0' %}
with keyed as (
    select
        scores.query_no,
        scores.item_no,
        scores.score,
        (cast(scores.merit * 1e9 as bigint) + 1) * {{ summary.n_items }} - allowed.popular_rank - {{ thin }} as list_key
    from {{ ref('scores') }} as scores
    inner join {{ ref('allowed_items') }} as allowed on scores.item_no = allowed.item_no
    anti join {{ ref('history') }} as history on scores.query_no = history.query_no and scores.item_no = history.item_no
),

scored as (
    select * from keyed
    qualify row_number() over (partition by query_no order by list_key desc) <= {{ length }}
),

{# Past this many popular items a list is full, even if the user has rated every one before them. #}
places as (
    select
        queries.query_no,
        unnest(generate_series(1, least({{ length }} + coalesce(people.n_ratings, 0), {{ summary.n_items }}))) as popular_rank
    from {{ ref('queries') }} as queries
    left join {{ ref('profiles') }} as people on queries.query_no = people.query_no
),

filled as (
    select
        places.query_no,
        allowed.item_no,
        cast({{ 'allowed.n_liked' if ranker.name == 'popular' else 'null' }} as double) as score,
        -allowed.popular_rank - {{ thin }} as list_key
    from places
    inner join {{ ref('allowed_items') }} as allowed on places.popular_rank = allowed.popular_rank
    anti join (
        select query_no, item_no from {{ ref('history') }}
        union all
        select query_no, item_no from scored
    ) as taken on places.query_no = taken.query_no and allowed.item_no = taken.item_no
)

select
    query_no,
    item_no,
    score,
    source,
    cast(row_number() over (partition by query_no order by list_key desc) as integer) as rank
from (
    select *, 'model' as source from scored
    union all
    select *, 'popular' as source from filled
) as listed
{# Not `qualify rank`: in a LATERAL call, a column of the caller's would win over the alias. #}
qualify row_number() over (partition by query_no order by list_key desc) <= {{ length }}
