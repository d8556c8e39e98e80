{# The similarity of each pair, by a formula in sql/similarity/ or by the user's own. NULL makes no neighbor.
   In a formula, shrunk(lengths) is the lengths themselves, plus shrink·σ² if that option is set.
   Reads: overlap_sums, sums_and_norms, residual_variance
   Gives: subject_no, neighbor_no, overlap, similarity #}
{% from 'tuning/sharing.sql' import any_has, for_each, gap_of_one with context %}
-- {{ model.formula }}
select subject_no, neighbor_no, cast(overlap as integer) as overlap,
    {%+ call(model) for_each('measure') %}
    {% set single_gap = gap_of_one(model) %}
    {% macro shrunk(lengths) %}{{ '(%s + %s * (select r.variance from %s as r))' % (lengths, model.shrink | literal, ref('residual_variance')) if model.shrink else '(%s)' % lengths if lengths[-1] != ')' else lengths }}{% endmacro %}
    {% filter trim | indent(4) %}
    {% if model.weight %}try(cast({{ model.weight }} as double)){% else %}{% include 'similarity/%s.sql' % model.similarity %}{% endif %}
    {% endfilter %} as similarity
    {% endcall %}

from {{ ref('sums_and_norms' if any_has('whole_norms', [true]) else 'overlap_sums') }}
