{# A text file as numbered lines. Read as one column, DuckDB keeps the blank ones. #}
select row_number() over () as record_no, coalesce(line, '') as line
from read_csv(
    {{ path | literal }}, columns = { 'line': 'VARCHAR' }, delim = {{ '\x01' | literal }}, quote = '', escape = '',
    new_line = '\n', header = false, auto_detect = false, hive_partitioning = false, compression = 'none',
    max_line_size = {{ 2 * longest_line }}, buffer_size = {{ 2 * longest_line }}
)
