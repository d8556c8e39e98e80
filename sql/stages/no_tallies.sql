{# An empty table for the blocks' tallies. #}
select
{% for number in range(methods | length) %}
    0e0 as votes_{{ number }},
    0e0 as weight_{{ number }},
    0 as neighbors_{{ number }},
    0e0 as overlaps_{{ number }},
{% endfor %}
    0 as question_no
where false
