{# Deletes the staged rows that are not good, or with `scale` those outside it.
   Reads: staged
   Gives: nothing #}
delete from {{ ref('staged') }}
where {{ 'rating not between %s and %s' % (scale.low | literal, scale.high | literal) if scale else 'status <> 0' }}
