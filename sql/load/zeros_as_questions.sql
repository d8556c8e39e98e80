update {{ ref('staged') }} set rating = null
where rating = 0
