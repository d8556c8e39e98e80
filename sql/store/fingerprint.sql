{# An order-free fingerprint of the ratings, in plain arithmetic so that no DuckDB version changes it.
   Reads: source
   Gives: n_rows, checksum #}
{% macro residue(id, type) -%}
{{ '(%s %% 2147483629)' % id if type == 'BIGINT' else 'cast(md5_number_lower(%s) %% 2147483629 as bigint)' % id }}
{%- endmacro %}
with mixed as (
    select (
        {{ residue('user_id', id_types.user) }} * 48271
        + {{ residue('item_id', id_types.item) }} * 69621113
        + cast(rating * 1000003 as bigint)
{% if dataset.has_repeats %}
        {# Only then do times decide anything. #}
        + coalesce(epoch_us(rated_at) % 2147483629, 0)
{% endif %}
    ) % 2147483647 as mixture
    from {{ ref('source') }}
)

select count(*) as n_rows, cast(coalesce(sum(mixture * mixture) % 9007199254740881, 0) as bigint) as checksum
from mixed
