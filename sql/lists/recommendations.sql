{# The lists as users see them. #}
select
{% if name_users %}
    queries.user_id,
{% endif %}
    chosen.rank,
    chosen.item_id,
    titles.title,
    chosen.score,
    predictions.prediction as predicted_rating,
    {{ 'coalesce(liked.title, cast(reasons.item_id as varchar))' if ranker.name == 'ease' else 'cast(null as varchar)' }} as because,
    chosen.source
from {{ ref('chosen') }} as chosen
inner join {{ ref('predictions') }} as predictions
    on chosen.query_no = predictions.query_no and chosen.item_no = predictions.item_no
left join {{ ref('titles') }} as titles on chosen.item_id = titles.item_id
{% if ranker.name == 'ease' %}
left join {{ ref('reasons') }} as reasons on chosen.query_no = reasons.query_no and chosen.rank = reasons.rank
left join {{ ref('titles') }} as liked on reasons.item_id = liked.item_id
{% endif %}
{% if name_users %}
inner join {{ ref('queries') }} as queries on chosen.query_no = queries.query_no
{% endif %}
order by chosen.query_no, chosen.rank
