"""Words the failures of DuckDB and the operating system."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from dbrec.errors import DbrecError

_NO_SPACE = "No space left|File too large|quota exceeded|max_temp_directory_size"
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
    return re.search(f"lock on file|{_NO_SPACE}", str(error)) is not None


def _explain(error: duckdb.Error) -> str:
    message = str(error)
    if held := re.search(r'lock on file "(.*?)"(?:.*?held in (.*? \(PID \d+\)))?', message, re.DOTALL):
        return (
            f"{held[1]} is in use by {held[2] or 'another process'}. "
            "Close it there, or let viewers and apps read a copy made by `dbrec export`."
        )
    if isinstance(error, duckdb.ResourceInUseException):
        return "The database is open on another connection in this process. Close that connection first."
    if re.search(_NO_SPACE, message):
        return _DISK_FULL
    if isinstance(error, duckdb.OutOfMemoryException):
        return "This work does not fit in the memory limit. Raise --memory-limit or lower --threads."
    return "\n".join(message.strip().splitlines()[:2]).strip()
