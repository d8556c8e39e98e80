"""POSIX drops all of a process's locks on a file when it closes any descriptor of it, as DuckDB does on DETACH."""

import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl


def restore_lock(database: Path) -> None:
    """Lock a file again for the other connections of this process that have it open, if there are any."""
    if sys.platform != "win32":
        for entry in Path("/dev/fd").glob("*"):
            with suppress(OSError):  # closed since it was listed
                if os.path.samestat(os.fstat(descriptor := int(entry.name)), database.stat()):
                    writes = fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_RDWR
                    fcntl.lockf(descriptor, (fcntl.LOCK_EX if writes else fcntl.LOCK_SH) | fcntl.LOCK_NB)
