{# How many lines read_csv could not split, and why not the first.
   Reads: nothing
   Gives: n_lines, first_line, kind #}
select count(distinct line) as n_lines, min(line) as first_line, cast(min_by(error_type, line) as varchar) as kind
from temp.main.{{ rejects }}
