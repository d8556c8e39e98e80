select count(distinct line) as n_lines, min(line) as first_line, cast(min_by(error_type, line) as varchar) as kind
from temp.main.{{ rejects }}
