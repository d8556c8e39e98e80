{#
  Each query's list: unrated items by score, then by popularity. Under a predictor, barely rated items come last.
  One integer holds that whole order, which lets DuckDB keep a small heap per query instead of sorting.
#}
{% from 'formulas/lists.sql' import length_of %}
{% set thin = ' - case when allowed.n_ratings < %d then %d else 0 end' % (ranker.min_ratings, 2 ** 62) if ranker.kind != 'ranker' else '' %}
{% set merit = 'scores.score' if ranker.kind == 'ranker' else '(scores.score - %s) / %s' % (summary.low | literal, ((summary.high - summary.low) or 1) | literal) %}
{% set unscored = 'cast(allowed.n_liked as double)' if ranker.name == 'popular' else 'null' %}
with keyed as (
    select
        scores.query_no,
        scores.item_no,
        allowed.item_id,
        coalesce(scores.score, {{ unscored }}) as score,
        scores.score is not null as modelled,
        coalesce(cast({{ merit }} * 1e9 as bigint) + 1, 0) * {{ summary.n_items }} - allowed.popular_rank{{ thin }} as list_key
    from {{ ref('scores') }} as scores
    inner join {{ ref('allowed_items') }} as allowed on scores.item_no = allowed.item_no
)

select
    query_no,
    item_no,
    item_id,
    score,
    case when modelled then 'model' else 'popular' end as source,
    cast(row_number() over (partition by query_no order by list_key desc) as integer) as rank
from keyed
{# Not `qualify rank`: in a LATERAL call, a column of the caller's would win over the alias. #}
qualify row_number() over (partition by query_no order by list_key desc) <= {{ length_of(list_length, ref) }}
