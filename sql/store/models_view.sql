select
    fits.method,
    fits.options,
    fits.fitted_at,
    fits.n_rows as n_ratings,
    fits.checksum,
    (fits.n_rows, fits.checksum) <> (live.n_rows, live.checksum) as stale
from {{ ref('fits') }} as fits
cross join {{ ref('fingerprint') }} as live
order by fits.method
