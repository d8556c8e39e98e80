"""Netflix's layout, where a line such as `12:` names the movie of the lines below it."""

import re
from collections.abc import Iterator

_HEADING = re.compile(r'\s*"?(\d+):"?[\s,;]*')
_HEADING_END = re.compile(r':"?[ \t,;]*\n')


def is_heading(line: str) -> bool:
    return _HEADING.fullmatch(line) is not None


def with_movies(chunks: Iterator[str], separator: str) -> Iterator[str]:
    """Put the movie first on each line, a whole movie at a time. SQL could carry it down only on one thread.

    A heading becomes an empty line, so that lines keep their numbers.
    """
    prefix, open_line = separator, ""
    for chunk in chunks:
        text, line_end, open_line = (open_line + chunk).rpartition("\n")
        text, done = text + line_end, 0
        for end in _HEADING_END.finditer(text):
            start = text.rfind("\n", 0, end.start()) + 1
            if heading := _HEADING.fullmatch(text, start, end.end()):
                yield prefixed(text[done:start], prefix) + "\n"
                prefix, done = heading[1] + separator, end.end()
        yield prefixed(text[done:], prefix)


def prefixed(lines: str, prefix: str) -> str:
    return lines and prefix + lines.replace("\n", f"\n{prefix}")[: -len(prefix)]
