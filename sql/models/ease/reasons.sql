{# For each listed item, the rated item that added most to its score.
   Reads: chosen, points, votes, ranked_neighbors
   Gives: query_no, rank, item_id #}
{% from 'tuning/lists.sql' import by_merit, points_of_listed with context %}
select query_no, rank, max_by(rated_id, {{ by_merit('points', 'id_rank') }}) as item_id
from ({{ points_of_listed() }}) as listed
where source = 'model' and is_reason and weight > 0
group by query_no, rank
