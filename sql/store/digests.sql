{#
  How a database remembers rows without holding them. `secret` is an export's id, which only that copy has: without the
  copy, a digest tells neither whose rating it was nor what. A key names a row, and a state is the row with its values.
#}

{% macro digest(secret) -%}
md5_number_lower(concat_ws(chr(31), {{ secret }}, {{ varargs | join(', ') }}))
{%- endmacro %}

{% macro rating_key(secret, row) %}{{ digest(secret, row ~ '.user_id', row ~ '.item_id') }}{% endmacro %}
{% macro rating_state(secret, row) %}{{ digest(secret, row ~ '.user_id', row ~ '.item_id', row ~ '.rating') }}{% endmacro %}
{% macro title_key(secret, row) %}{{ digest(secret, row ~ '.item_id') }}{% endmacro %}
{% macro title_state(secret, row) -%}
{{ digest(secret, row ~ '.item_id', 'json_array(%s.title, %s.year, %s.genres)' % (row, row, row)) }}
{%- endmacro %}

{# The rows of `ratings` and `titles` as dbrec_taken holds them. #}
{% macro digested(ratings, titles, path, secret) -%}
select {{ path }} as copy_path, {{ rating_key(secret, 'taken') }} as key, {{ rating_state(secret, 'taken') }} as state
from {{ ratings }} as taken
union all
select {{ path }} as copy_path, {{ title_key(secret, 'taken') }} as key, {{ title_state(secret, 'taken') }} as state
from {{ titles }} as taken
{%- endmacro %}
