"""Reads a user's own similarity: one SQL expression over the sums of a pair's shared ratings."""

import re
from pathlib import Path

import duckdb

from dbrec.engine.templates import Plan
from dbrec.errors import DbrecError, require
from dbrec.models.neighbors import SUMS

_LONGEST = 10_000


def read_weight(path: str) -> str:
    """The expression as DuckDB spells it, with nothing that could reach past its place in a statement."""
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(_LONGEST + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise DbrecError(f"Cannot read weight={path}: {reason}. It names a file with one SQL expression.") from error
    require(len(content) <= _LONGEST, f"{path} is past the limit of {_LONGEST:,} bytes for a weight.")
    from charset_normalizer import from_bytes

    text = str(from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"]).best() or "")
    advice = f"It holds one expression, which may use: {', '.join(SUMS)}."
    try:
        expression = str(duckdb.SQLExpression(text.strip().removesuffix(";")))
        require(not re.search(r"(?i)\bselect\b", expression), f"{path} holds a query. {advice}")
        with duckdb.connect(config={"enable_external_access": False}) as trial:
            trial.execute(Plan().setting(expression=expression, sums=SUMS).query("try_weight").text).fetchall()
    except duckdb.Error as error:
        raise DbrecError(f"{path}: {str(error).splitlines()[0]}\n{advice}") from error
    return expression
