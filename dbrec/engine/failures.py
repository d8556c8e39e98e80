"""Words the failures of DuckDB and the operating system."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from dbrec.errors import DbrecError

# Windows words a lock conflict in its own way.
_LOCKED = r"lock on file|File is already open in|being used by another process"
_NO_SPACE = "No space left|not enough space|File too large|quota exceeded|max_temp_directory_size"
_DISK_FULL = "The disk is full. Free some space beside the database and in the temporary folder (TMPDIR), then retry."


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except (duckdb.Error, RuntimeError) as error:
        if isinstance(error, duckdb.InterruptException) or "Query interrupted" in str(error):
            raise KeyboardInterrupt from None
        if isinstance(error, duckdb.Error):
            raise DbrecError(_explain(error)) from error
        raise
    except OSError as error:
        if isinstance(error, BrokenPipeError):
            raise
        if re.search(_NO_SPACE, str(error)):
            raise DbrecError(_DISK_FULL) from error
        where = f"{error.filename}: " if error.filename else ""
        raise DbrecError(f"{where}{error.strerror or error}.") from error


def is_lock_or_space(error: duckdb.Error) -> bool:
    """Whether the failure lies with another process or the disk, and not with the file."""
    return re.search(f"{_LOCKED}|{_NO_SPACE}", str(error)) is not None


def is_no_database(error: duckdb.Error) -> bool:
    return "not a valid DuckDB database" in str(error)


def _explain(error: duckdb.Error) -> str:
    message = str(error)
    if re.search(_LOCKED, message):
        file = re.search(r'file "(.*?)"', message)
        holder = re.search(r"(?:held|already open) in\s+(.*? \(PID \d+\))", message)
        return (
            f"{file[1] if file else 'The database'} is in use by {holder[1] if holder else 'another process'}. "
            "Close it there, or let viewers and apps read a copy made by `dbrec export`."
        )
    if isinstance(error, duckdb.ResourceInUseException):
        return "The database is open on another connection in this process. Close that connection first."
    if re.search(_NO_SPACE, message):
        return _DISK_FULL
    if isinstance(error, duckdb.OutOfMemoryException):
        return "This work does not fit in the memory limit. Raise --memory-limit or lower --threads."
    return "\n".join(message.strip().splitlines()[:2]).strip()
