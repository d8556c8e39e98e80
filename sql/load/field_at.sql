select * from {{ ref('fields') }}
limit 1 offset {{ position }}
