{# The targets that are left to predict. The subject is the user or item that is compared with others.
   Reads: targets
   Gives: target_no, subject_no, user_no or item_no #}
-- What is left to predict. The subject is the {{ model.axis }}, whose neighbors are needed.
select target_no, {{ 'query_no as subject_no, item_no' if model.axis == 'user' else 'item_no as subject_no, query_no as user_no' }}
from {{ ref('targets') }}
where query_no is not null and item_no is not null and rated is null
