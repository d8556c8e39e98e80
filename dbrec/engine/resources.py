"""How much of the machine dbrec may use."""

import re

from dbrec.errors import DbrecError, require

DEFAULT_MEMORY_LIMIT = "4GB"
SMALLEST_MEMORY_LIMIT = 128_000_000
# The limit is for the whole process, and DuckDB counts only its own buffers against its share.
DUCKDB_SHARE = 0.6
_UNITS = {"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12, "ki": 2**10, "mi": 2**20, "gi": 2**30, "ti": 2**40}


def duckdb_bytes(memory_limit: str) -> int:
    match = re.fullmatch(r"(\d+(?:\.\d+)?) *([kmgt]i?|)b?", memory_limit.strip().lower())
    if not match:
        raise DbrecError(f"Cannot read the memory limit '{memory_limit}'. Write it like 4GB or 512MB.")
    size = float(match[1]) * _UNITS[match[2]]
    require(size >= SMALLEST_MEMORY_LIMIT, f"The memory limit {memory_limit} is too small. Allow at least 128MB.")
    return int(size * DUCKDB_SHARE)
