{# Fails unless a user's own similarity is a number that follows from one pair's sums. A WHERE refuses aggregates.
   Reads: nothing
   Gives: similarity #}
select try(({{ expression }}) + 0e0) as similarity
from (select cast(3 as bigint) as overlap{% for name in sums[1:] %}, 2e0 as {{ name }}{% endfor %}) as one_pair
where try(cast({{ expression }} as double)) is null
