{# The best `keep` candidates of each subject.
   Reads: candidates
   Gives: the columns of candidates #}
{% from 'tuning/heaps.sql' import best with context %}
-- The best {{ model.keep }} neighbors of each {{ model.axis }}, by |weight|, then by larger overlap, then by smaller id.
{{ best(ref('candidates'), 'subject_no', model.keep) }}
