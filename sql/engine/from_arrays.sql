{# Rows from numpy. A column with a width is a list, made of that many registered columns.
   Reads: nothing
   Gives: the columns in `widths` #}
select
{% for name, width in widths.items() %}
    {% if width %}[{% for at in range(width) %}{{ name }}_{{ at }}{{ ', ' if not loop.last }}{% endfor %}] as {% endif %}{{ name }}{{ ',' if not loop.last }}
{% endfor %}
from {{ registered }}
