{% from 'formulas/history.sql' import checksum %}
select count(*) as n_rows, {{ checksum(id_types) }} as checksum
from {{ ref('source') }}
