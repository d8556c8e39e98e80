{# Stands in for `pair_work` where each rating meets a limited number of partners.
   Reads: known_items
   Gives: subject_no, pair_rows, entries #}
select item_no as subject_no, cast(n_ratings as double) * {{ model.tail_partners }} as pair_rows, n_ratings as entries
from {{ ref('known_items') }}
