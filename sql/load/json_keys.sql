{# The keys of the first JSON objects.
   Reads: json_objects
   Gives: name #}
select distinct unnest(try(json_keys(line))) as name
from (
    select line from {{ ref('json_objects') }}
    where trim(line) <> ''
    limit {{ rows }}
) as head
order by name
