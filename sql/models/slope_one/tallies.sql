{# The mean of each target's votes.
   Reads: votes
   Gives: target_no, shift, neighbors #}
-- shift = the mean of difference(j, i) over those items i
select target_no, avg(difference) as shift, count(*) as neighbors
from {{ ref('votes') }}
group by target_no
