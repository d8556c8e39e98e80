{# A copy of the ratings that vote, roughly best first, so that most never enter a heap. `stage` names them.
   Reads: nothing
   Gives: user_no, item_no, and the votes #}
select columns(lambda name: name not like 'entry%') from {{ ref(stage) }}
order by {{ model.across }}_no asc, {{ model.axis }}_no {{ 'asc' if active_first else 'desc' }}
