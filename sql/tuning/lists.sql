{# How long a list may be. A number that is known when the SQL is written lets DuckDB keep a heap. #}
{% macro list_length() -%}
{{ question.length or '(select arguments.list_length from %s as arguments)' % ref('arguments') }}
{%- endmacro %}

{# Merit to nine places, then the smaller tie-breaker. In one integer, it lets DuckDB keep a small heap instead of sorting. #}
{% macro by_merit(merit, tie_breaker) -%}
cast({{ merit }} * 1e9 as bigint) * {{ summary.n_items + 1 }} - {{ tie_breaker }}
{%- endmacro %}

{# Aggregate: the allowed items by popularity, at least as many as any query needs. A heap spares sorting a large catalog. #}
{% macro most_popular(spare) -%}
{% if summary.n_items < 10 ** 6 -%}
min_by(item_no, popular_rank, (
    select greatest(least({{ spare }} + coalesce(max(longest.n_ratings), 0), {{ summary.n_items }}), 1) from {{ ref('profiles') }} as longest
))
{%- else -%}
list(item_no order by popular_rank asc)
{%- endif %}
{%- endmacro %}

{# The points behind each listed item. Those of many lists are too many to keep, and pairing first spares most of them. #}
{% macro points_of_listed() -%}
{% if question.is_single -%}
select points.*, chosen.rank, chosen.source
from {{ ref('points') }} as points
inner join {{ ref('chosen') }} as chosen on points.item_no = chosen.item_no
{%- else -%}
select paired.*, paired.item_id as rated_id, weights.weight, paired.vote * weights.weight as points
from {{ ref('ranked_neighbors') }} as weights
{% if tuning.popular_items %}
semi join {{ ref('votes') }} as voted on weights.subject_no = voted.item_no
{% endif %}
inner join (
    select votes.*, chosen.rank, chosen.source, chosen.item_no as listed_no
    from {{ ref('votes') }} as votes
    inner join {{ ref('chosen') }} as chosen on votes.query_no = chosen.query_no
) as paired on weights.subject_no = paired.item_no and weights.neighbor_no = paired.listed_no
{%- endif %}
{%- endmacro %}

{# The scores from which lists are chosen. In a block, a model with `ceilings` scores only what could make a list. #}
{% macro possible_scores() -%}
{{ ref('scores', point_totals=ref('contenders')) if tuning.queries and model.has_ceilings and question.length < 200 else ref('scores') }}
{%- endmacro %}

{# DuckDB sums in an array only if it knows the range of item_no, which it forgets in a list and after an inner join. #}
{% macro with_known_range(rows) -%}
{% if tuning.queries -%}
(select listed.query_no, allowed.item_no from {{ rows }} as listed left join {{ ref('allowed_items') }} as allowed on listed.item_no = allowed.item_no) as ranged
{%- else -%}
{{ rows }}
{%- endif %}
{%- endmacro %}

{# Apart from the rest of a large catalog, the most rated items are few enough to be summed in an array. #}
{% macro popular_items_apart() -%}
{% for side in (['<', '>='] if tuning.popular_items else [none]) -%}
{{ caller('item_no %s %d' % (side, tuning.popular_items) if side else 'true') }}{{ 'union all\n' if not loop.last }}
{%- endfor %}
{%- endmacro %}
