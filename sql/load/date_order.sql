{# The largest first and second numbers of dates like 01/02/2024, and one that could be read either way.
   Reads: fields
   Gives: largest_first, largest_second, undecided #}
with parts as (
    select time_field, regexp_extract(cast(time_field as varchar), '^\s*(\d\d?)[-/.](\d\d?)[-/.]\d{4}', ['one', 'two']) as numbers
    from {{ ref('fields') }}
),

dates as (
    select time_field, try_cast(numbers['one'] as integer) as one, try_cast(numbers['two'] as integer) as two
    from parts
)

select max(one) as largest_first, max(two) as largest_second, min(case when one <> two then time_field end) as undecided
from dates
