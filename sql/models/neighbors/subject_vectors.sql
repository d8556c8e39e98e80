{# The vectors of the users or items whose neighbors are needed.
   Reads: own_vectors, vectors, subjects
   Gives: user_no, item_no, deviation, entry #}
{% from 'tuning/joins.sql' import of_subjects with context %}
-- x: the vector of each {{ model.axis }} asked about.
{{ of_subjects(ref('own_vectors' if model.axis == 'user' else 'vectors')) }}
