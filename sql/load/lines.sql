{# A text file as lines, blank ones included, whose numbers cost the parallel read.
   Reads: nothing
   Gives: record_no, line #}
select {{ 'row_number() over ()' if numbered or every_line_alike is not defined else '0' }} as record_no, coalesce(line, '') as line
from read_csv(
    {{ path | literal }}, columns = { 'line': 'VARCHAR' }, delim = {{ '\x01' | literal }}, quote = '', escape = '',
    new_line = '\n', header = false, auto_detect = false, hive_partitioning = false, compression = 'none',
    max_line_size = {{ 2 * longest_line }}, buffer_size = {{ 2 * longest_line }}
)
