"""How much of the machine dbrec may use."""

import math
import re
from typing import NamedTuple

from dbrec.errors import DbrecError, require

DEFAULT_MEMORY_LIMIT = "4GB"
SMALLEST_MEMORY_LIMIT = 128_000_000
# The limit is for the whole process, and DuckDB counts only its own buffers against its share.
DUCKDB_SHARE = 0.6
# numpy's arrays may take this share of what Python and the libraries leave. DuckDB then shrinks to the rest.
_NUMPY_SHARE, _LIBRARIES = 0.75, 96_000_000
_UNITS = {"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12, "ki": 2**10, "mi": 2**20, "gi": 2**30, "ti": 2**40}


class Need(NamedTuple):
    """The bytes that some work holds in numpy, and what would make it smaller."""

    size: float
    remedy: str


def limit_in_bytes(memory_limit: str) -> int:
    match = re.fullmatch(r"(\d+(?:\.\d+)?) *([kmgt]i?|)b?", memory_limit.strip().lower())
    if not match:
        raise DbrecError(f"Cannot read the memory limit '{memory_limit}'. Write it like 4GB or 512MB.")
    size = float(match[1]) * _UNITS[match[2]]
    require(size >= SMALLEST_MEMORY_LIMIT, f"The memory limit {memory_limit} is too small. Allow at least 128MB.")
    return int(size)


def numpy_bytes(limit: int) -> float:
    return _NUMPY_SHARE * (limit - _LIBRARIES)


def check_fits(work: str, need: Need, limit: int) -> None:
    enough = math.ceil((need.size / _NUMPY_SHARE + _LIBRARIES) / 1e7) * 10
    require(
        need.size <= numpy_bytes(limit),
        f"{work} does not fit in the memory limit. Pass --memory-limit {enough}MB, or {need.remedy}.",
    )
