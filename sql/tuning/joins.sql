{# The two large joins of a pairwise model. Each has a plain body, and bodies that a runner turns on. #}
{% from 'tuning/blocks.sql' import in_block, same_cell %}
{% from 'tuning/heaps.sql' import packed with context %}
{% from 'tuning/sharing.sql' import any_has, own with context %}
{% set axis, across = model.axis, model.across %}

{# The rows of some ratings that belong to the users or items whose neighbors are needed. #}
{% macro of_subjects(ratings) -%}
select rated.*
from {{ ratings }} as rated
{# DuckDB 1.x cannot call a macro for each row of a table if it has a semi join. #}
{{ 'inner' if question.in_macro else 'semi' }} join {{ ref('questions' if tuning.lesson else 'subjects') }} as subjects on rated.{{ axis }}_no = subjects.subject_no
{%- if tuning.block %}

where {{ in_block('rated.%s_no' % axis, tuning.block) }}
{%- endif %}
{%- endmacro %}

{# Pairs each of the subjects' ratings, as `ours`, with every rating of the same item or by the same user, as `theirs`. #}
{% macro pair_join(theirs, ours) -%}
{# Below the diagonal the most active have the fewest partners, which evens Spark's tasks. -#}
{% set lower = 'theirs.%s_no <= ours.%s_no' % (axis, axis) -%}
{% if tuning.pair_tasks -%}
{{ with_partners(ours) }}{{ ' where ' ~ lower if tuning.triangle }}
{%- elif spark -%}
{{ skewed_join(theirs, 'theirs', ours, 'ours', axis ~ '_no', ref('known_%ss' % across), across ~ '_no') }}{{ ' and ' ~ lower if tuning.triangle }}
{%- else -%}
{{ possible_neighbors(theirs) }} as theirs
inner join {{ ours }} as ours on theirs.{{ across }}_no = ours.{{ across }}_no
{%- if tuning.asked_by %}

semi join {{ ref('asked_cells') }} as asked on {{ same_cell('ours.%s_no' % axis, 'theirs.%s_no' % axis, 'asked', tuning.block) }}
{%- endif %}
{%- endif %}
{%- endmacro %}

{# A block of rows within the first `size` needs only the columns past them. #}
{% macro beyond_the_corner(ratings, size) -%}
{% if tuning.block and tuning.block.last < size -%}
(
    select * from {{ ratings }}
    where {{ axis }}_no >= {{ size }}
)
{%- else -%}
{{ ratings }}
{%- endif %}
{%- endmacro %}

{# Tied to a sum, a filter on cells stays out of the pair join, where it would slow every row to drop a few. #}
{% macro after_summing(condition, total) -%}
{{ 'case when %s then %s >= 0 end' % (condition, total) if tuning.block else condition }}
{%- endmacro %}

{% macro possible_neighbors(ratings) -%}
{% if tuning.triangle -%}
{# A constant lets DuckDB skip row groups, which `subject_no < neighbor_no` would not. -#}
(
    select * from {{ ratings }}
    where {{ axis }}_no between {{ tuning.block.first }} and {{ tuning.triangle - 1 }}
)
{%- elif (tuning.block and not tuning.rated_only) or tuning.lesson or question.wants_neighbors or any_has('pruned', [true]) -%}
{{ ratings }}
{%- elif axis == 'user' -%}
{# Only those who can vote. Going through known_users tells DuckDB that they are few, so it builds its hash table on them. -#}
(
    select rated.*
    from {{ ratings }} as rated
    inner join (
        select people.user_no as voter_no
        from {{ ref('known_users') }} as people
        where people.user_no in (
            select raters.user_no
            from {{ ref('known_ratings') }} as raters
            where raters.item_no in (select questions.item_no from {{ ref('questions') }} as questions)
        )
    ) as voters on rated.user_no = voters.voter_no
)
{%- else -%}
(
    select rated.* from {{ ratings }} as rated
    where rated.item_no in (select history.item_no from {{ ref('history') }} as history)
)
{%- endif %}
{%- endmacro %}

{#
  Joins the `questions`, the `voters` who can answer each, and the `cells` of the matrix that link the two.
  `voters` names a stage with user_no, item_no and the column `vote`.
#}
{% macro vote_join(voters, cells, vote) -%}
{% set questions, voters = ref('questions'), ready_to_vote(voters, vote) -%}
{% if spark -%}
{% set loads, load_key = ('known_items', 'item_no') if axis == 'user' else ('profiles', 'query_no') -%}
{{ skewed_join(voters, 'voters', questions, 'questions', 'subject_no', ref(loads), load_key) }}
inner join {{ cells }} as cells on {{ same_cell('questions.subject_no', 'voters.%s_no' % axis, 'cells', none) }}
{%- elif question.every_item and axis == 'item' -%}
{# When a list asks about every item, only the cells narrow the join. -#}
{{ voters }} as voters
inner join {{ cells }} as cells on voters.item_no = cells.neighbor_no
inner join {{ questions }} as questions on cells.subject_no = questions.subject_no and voters.user_no = questions.user_no
{%- elif tuning.block or tuning.queries -%}
{{ voters }} as voters
inner join {{ questions }} as questions on voters.{{ across }}_no = questions.{{ across }}_no
inner join {{ cells }} as cells on {{ same_cell('questions.subject_no', 'voters.%s_no' % axis, 'cells', tuning.block) }}
{%- else -%}
{{ cells }} as cells
inner join {{ questions }} as questions on cells.subject_no = questions.subject_no
inner join {{ voters }} as voters on questions.{{ across }}_no = voters.{{ across }}_no and cells.neighbor_no = voters.{{ axis }}_no
{%- endif %}
{%- endmacro %}

{% macro ready_to_vote(voters, vote) -%}
{% set rows = tuning.sorted_voters or (ref(voters, known_ratings=tuning.vote_order) if tuning.vote_order else ref(voters)) -%}
{% if tuning.block -%}
(select *, {{ packed(axis ~ '_no', own(vote)) }} as packed_vote from {{ rows }})
{%- else -%}
{{ rows }}
{%- endif %}
{%- endmacro %}

{# Which stored cells a statement reads. A few questions pick theirs in the join, which spares planning another. #}
{% macro needed_cells() -%}
{% if tuning.block or tuning.queries or spark -%}
where {{ in_block('subject_no', tuning.block) }} and subject_no in (select questions.subject_no from {{ ref('questions') }} as questions)
{%- endif %}
{%- endmacro %}

{#
  On Spark, when every executor can hold `theirs`. A task has whole rows of the matrix, so its sums are few and
  need no shuffle. Walking one list for each rating costs a third of what a join on single ratings does.
#}
{% macro with_partners(ours) -%}
(
    select /*+ broadcast(lists) */ mine.*, lists.partners
    from (select /*+ repartition({{ tuning.pair_tasks }}, {{ axis }}_no) */ * from {{ ours }}) as mine
    inner join {{ ref('partner_lists') }} as lists on mine.{{ across }}_no = lists.{{ across }}_no
) as ours
lateral view inline(ours.partners) theirs
{%- endmacro %}

{#
  On Spark, a join on a key that a few values dominate. A busy key is cut into shares: each row of `split` goes to one
  share, by its column `spread`, and each row of `copied` to all, so that no task gets a whole popular item or heavy user.
  `loads` has the key as `load_key` and its n_ratings.
#}
{% macro skewed_join(copied, copied_as, split, split_as, spread, loads, load_key) -%}
{% set key, shares = across ~ '_no', 'least(cast(ceil(loads.n_ratings / 256) as integer), 256)' -%}
(
    select copied.*, explode(sequence(0, {{ shares }} - 1)) as share
    from {{ copied }} as copied
    inner join {{ loads }} as loads on copied.{{ key }} = loads.{{ load_key }}
) as {{ copied_as }}
inner join (
    select split.*, pmod(split.{{ spread }}, {{ shares }}) as share
    from {{ split }} as split
    inner join {{ loads }} as loads on split.{{ key }} = loads.{{ load_key }}
) as {{ split_as }}
    on {{ copied_as }}.{{ key }} = {{ split_as }}.{{ key }} and {{ copied_as }}.share = {{ split_as }}.share
{%- endmacro %}
