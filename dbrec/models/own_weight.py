"""Reads a user's own similarity: one SQL expression over the sums of a pair's shared ratings."""

import itertools
from pathlib import Path

import duckdb
lazy from charset_normalizer import from_bytes

from dbrec.engine.templates import Plan
from dbrec.errors import DbrecError, require
from dbrec.models.neighbors import SUMS

_LONGEST = 10_000


def read_weight(path: str) -> str:
    """The expression, with nothing that could reach past its place in a statement."""
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(_LONGEST + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise DbrecError(f"Cannot read weight={path}: {reason}. It names a file with one SQL expression.") from error
    require(len(content) <= _LONGEST, f"{path} is past the limit of {_LONGEST:,} bytes for a weight.")

    text = str(from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"]).best() or "")
    try:
        expression = _without_comments(str(duckdb.SQLExpression(text)))
        with duckdb.connect(config={"enable_external_access": False}) as trial:
            trial.execute(Plan().setting(expression=expression, sums=SUMS).query("try_weight").text).fetchall()
    except duckdb.Error as error:
        advice = f"It holds one expression, which may use: {', '.join(SUMS)}."
        raise DbrecError(f"{path}: {str(error).splitlines()[0]}\n{advice}") from error
    return expression


def _without_comments(text: str) -> str:
    """Their words would be taken for sums, and where a template indents them, some of them for SQL."""
    spelled, tokens = text.encode(), duckdb.tokenize(text)
    bounds = itertools.pairwise([*(start for start, _ in tokens), len(spelled)])
    code = b"".join(
        b"\n" if kind == duckdb.token_type.comment else spelled[start:end]
        for (_, kind), (start, end) in zip(tokens, bounds, strict=True)
    )
    return "\n".join(line.rstrip() for line in code.decode().splitlines() if line.strip())
