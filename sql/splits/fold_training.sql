{# Stands in for `training`: all but the fold that is tested.
   Reads: split
   Gives: user_id, item_id, rating, rated_at #}
{% from 'formulas/scale.sql' import to_learn_from %}
{% set hint = 'not materialized' %}
select {{ to_learn_from('rated', dataset) }}
from {{ ref('split') }} as rated
where rated.fold not in (-1, {{ fold }})
