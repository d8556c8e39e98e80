{# Stage 3: one column per similarity that the run needs, NULL where the pair are not neighbors under it. #}
{% from 'formulas/similarity.sql' import usable, weight %}
{% from 'formulas/vectors.sql' import norm %}
{% set whole_norms = similarities | selectattr('measure', 'eq', 'whole_cosine') | map(attribute='space.name') | unique | list %}
with {% if whole_norms %}row_norms as (
    select
    {% for name in whole_norms %}
        {{ norm(name ~ '_entry') }} as {{ name }}_norm,
    {% endfor %}
        row_no
    from {{ ref('row_vectors') }}
    group by row_no
),

{% endif %}measured as (
    select
        sums.row_no,
        sums.neighbor_no,
        sums.overlap,
{% for similarity in similarities %}
        {{ weight(similarity, summary) | indent(8) }} as similarity_{{ loop.index0 }}{{ ',' if not loop.last }}
{% endfor %}
    from {{ ref('overlap_sums') }} as sums
{% if whole_norms %}
    inner join row_norms on sums.row_no = row_norms.row_no
    inner join {{ ref('known_%ss' % axis) }} as others on sums.neighbor_no = others.{{ axis }}_no
{% endif %}
)

select * from measured
where
    case
{% if triangle %}
        {# Inside a case this stays here. Moved into the pair join, it would slow every row to drop a few. #}
        when neighbor_no < row_no then false
{% endif %}
{% for similarity in similarities %}
        when {{ usable(similarity, 'similarity_%d' % loop.index0) }} then true
{% endfor %}
    end
