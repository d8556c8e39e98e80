{# The fitted methods.
   Reads: fits, fingerprint
   Gives: method, options, fitted_at, n_ratings, checksum, stale, is_default #}
select
    fits.method,
    fits.options,
    fits.fitted_at,
    fits.n_rows as n_ratings,
    fits.checksum,
    (fits.n_rows, fits.checksum) <> (live.n_rows, live.checksum) as stale,
    fits.is_default
from {{ ref('fits') }} as fits
cross join {{ ref('fingerprint') }} as live
order by fits.method asc
