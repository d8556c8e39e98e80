delete from {{ ref('staged') }}
where {{ 'rating not between %s and %s' % (scale.low | literal, scale.high | literal) if scale else 'status <> 0' }}
