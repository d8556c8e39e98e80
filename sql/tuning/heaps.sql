{#
  The best k of each group. Neighbors rank by |weight| to nine places, then by larger overlap, then by smaller id.
  The plain body is a window over those three. In a block they are packed into one integer, `rank_key`, and a heap on
  that is several times faster than a sort.
#}
{% from 'tuning/blocks.sql' import same_cell %}
{% set order_column = 'rank_key' if tuning.block else 'id_rank' %}

{# The column that `best_first` reads besides weight and overlap. #}
{% macro ordering(weight, overlap, id_rank) -%}
{% if tuning.block -%}
{% set ids, overlaps = summary.size(model.axis), summary.most_ratings(model.axis) + 1 -%}
{% set narrow = model.largest_weight * 1.001e9 * overlaps * ids < 2 ** 63 -%}
{# A user's own weight can be of any size. Beyond 1e12 its logarithm keeps the order. -#}
{% set size = 'abs(%s)' % weight -%}
(cast(round({{ size if narrow else 'least(%s, 1e12) * (1 + ln(greatest(%s / 1e12, 1)))' % (size, size) }} * 1e9) as {{ 'bigint' if narrow else 'hugeint' }}) * {{ overlaps }} + {{ overlap }}) * {{ ids }} - {{ id_rank }} as rank_key
{%- else -%}
{{ id_rank }}
{%- endif %}
{%- endmacro %}

{# The same, for rows whose rank is stored. #}
{% macro stored_ordering() %}{{ '-rank as rank_key' if tuning.block else 'rank as id_rank' }}{% endmacro %}

{% macro best_first() -%}
{# Spark would round to places through a decimal, which costs more than the sort. -#}
{% set rounded = 'rint(abs(weight) * 1e9)' if spark else 'round(abs(weight), 9)' -%}
{{ 'rank_key desc' if tuning.block else rounded ~ ' desc, overlap desc, id_rank asc' }}
{%- endmacro %}

{# The best k rows of each group, or with k = 'half' the better half, rounded up. #}
{% macro best(rows, group, k) -%}
{% if tuning.block -%}
select every_row.*
from {{ rows }} as every_row
inner join (
    select {{ group }}, {{ 'percentile_disc(0.5) within group (order by rank_key desc)' if k == 'half' else 'list_min(max(rank_key, %s))' % k }} as rank_key
    from {{ rows }}
    group by {{ group }}
) as cutoffs on every_row.{{ group }} = cutoffs.{{ group }}
{# As a difference this stays a filter, and the join stays an array lookup. #}
where every_row.rank_key - cutoffs.rank_key >= 0
{%- else -%}
{{ windowed(rows, group, k) }}
{%- endif %}
{%- endmacro %}

{% macro windowed(rows, groups, k) -%}
{% set place = 'row_number() over (partition by %s order by %s)' % (groups, best_first()) -%}
{% set half = 'ceil(count(*) over (partition by %s) / 2)' % groups -%}
{% if spark or tuning.counted | length > 1 -%}
select * from (
    select *, {{ place }} as place{{ ', %s as half' % half if k == 'half' }} from {{ rows }}
) as placed
where place <= {{ k }}
{%- else -%}
select * from {{ rows }}
qualify {{ place }} <={{ ('\n    ' ~ half) if k == 'half' else ' %s' % k }}
{%- endif %}
{%- endmacro %}

{# The columns that `best` and `best_votes` need carried along from vote_join. #}
{% macro vote_ordering() %}cells.{{ order_column }}{{ ', voters.packed_vote' if tuning.block }}{% endmacro %}

{# The best k votes of each target, or of each overlap within it. A heap holds one value, so the rest is joined again. #}
{% macro best_votes(votes, cells, per_overlap) -%}
{% set sizes = (tuning.counted or [model]) | map(attribute='k') | unique | list -%}
{% if tuning.block and not per_overlap -%}
select
    best.target_no,
{% if sizes | length > 1 %}
    best.place,
{% endif %}
    cells.neighbor_no,
    cells.overlap,
    cells.weight,
    (best.packed_vote >> {{ number_bits }}) / {{ vote_unit }} as vote
from (
    select target_no, unnest(heap) as packed_vote{{ ', generate_subscripts(heap, 1) as place' if sizes | length > 1 }}
    from (
        select target_no, max_by(packed_vote, rank_key, {{ sizes | max }}) as heap
        from {{ votes }}
        group by target_no
    ) as heaps
) as best
inner join {{ ref('questions') }} as questions on best.target_no = questions.target_no
inner join {{ cells }} as cells
    on {{ same_cell('questions.subject_no', 'cast(best.packed_vote & %d as integer)' % (2 ** number_bits - 1), 'cells', tuning.block) }}
{%- else -%}
{{ windowed(votes, 'target_no, overlap' if per_overlap else 'target_no', sizes | max) }}
{%- endif %}
{%- endmacro %}

{#
  A neighbor's number and vote in one integer: a second heap would cost three times as much. The vote keeps the bits that
  the number leaves, about 13 decimal places for 10,000 neighbors, with room for sixteen times the largest rating.
#}
{% set number_bits = summary.size(model.axis).bit_length() %}
{% set vote_unit = (2.0 ** (59 - number_bits - ([-allowed.low, allowed.high, 1] | max | int).bit_length())) | literal %}
{% macro packed(neighbor_no, vote) -%}
cast({{ vote }} * {{ vote_unit }} as bigint) * {{ 2 ** number_bits }} + {{ neighbor_no }}
{%- endmacro %}
