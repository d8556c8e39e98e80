"""One file for each user: the user on the first line, then lines such as `0000052:4`."""

import re
from collections.abc import Iterator

from dbrec.reading.netflix import prefixed

SEPARATOR = "\x02"
_QUOTED = r'"(?:[^"]|"")*"'
_HEADING = re.compile(rf"({_QUOTED}|[^,;\t|]+)[,;\t]*")
_RATING = re.compile(rf"({_QUOTED}|[^:,;\s]+) *: *[-+]?\d*[.,]?\d+(e[-+]?\d+)?")


def is_heading(line: str) -> bool:
    return _HEADING.fullmatch(line) is not None


def is_rating(line: str) -> bool:
    return _RATING.fullmatch(line) is not None


def with_user(chunks: Iterator[str]) -> Iterator[str]:
    """Put the user first on each line of one file. The heading becomes an empty line, so lines keep their numbers."""
    text = "".join(chunks)
    body = text.lstrip()
    heading, line_end, rest = body.partition("\n")
    user = heading.strip().rstrip(":")
    if is_rating(user):  # the file has no heading, and its first rating must not pass for one
        user, line_end, rest = "", "", body
    elif user.startswith('"') and re.fullmatch(_QUOTED, user):
        user = user[1:-1].replace('""', '"')
    yield "\n" * text.count("\n", 0, len(text) - len(body)) + line_end + prefixed(rest, user + SEPARATOR)
