"""Rewrites the quotes of delimited text as standard CSV. Left to itself, read_csv lets a stray one swallow lines."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from dbrec.errors import DbrecError
from dbrec.reading.sniffing import Grid, is_number
from dbrec.reading.text import LONGEST_LINE

# What lies between a cell's quotes: with inner ones doubled, or escaped as MySQL does.
_DOUBLED = r'(?:[^"]++|"")*+'
_ESCAPED = r'(?:[^"\\]++|\\.)*+'
_ESCAPE = re.compile(r'\\(["\\])')


class _Record(NamedTuple):
    text: str  # as standard CSV
    end: int  # where the next one starts
    strays: int  # the cells whose quotes enclose nothing


class Quotes:
    """A quote that does not enclose a whole cell is ordinary text. Lines keep their numbers."""

    def __init__(self, name: str, grid: Grid, multiline: bool | None) -> None:
        self.name, self.separator, self.multiline = name, grid.separator, multiline
        self._width = grid.width
        rows = [row for row in grid.rows if len(row) == grid.width]
        self._numeric = [at for at in range(grid.width) if 2 * sum(is_number(row[at]) for row in rows) > len(rows)]
        ends = re.escape(grid.separator) + r"\n"
        self._tidy = re.compile(rf'(?:[^"]*+(?<![^{ends}])"[^"\n]*+(?:""[^"\n]*+)*+"(?=[{ends}]))*+[^"]*+')
        self._doubled, self._escaped = (
            re.compile(rf' *+"({inside})" *+(?=[{ends}])', re.DOTALL) for inside in (_DOUBLED, _ESCAPED)
        )
        self._bare = re.compile(f"[^{ends}]*+")

    def rewrite(self, chunks: Iterator[str]) -> Iterator[str]:
        text, lines_before = "", 0
        for chunk in chain(chunks, [None]):
            text += chunk or ""
            done, whole = 0, text.rfind("\n") + 1
            while done < whole:
                odd = self._tidy_until(text, done, whole)
                start = max(text.rfind("\n", done, odd) + 1, done)
                yield text[done:start]
                done = start
                # A cell may run on into the next chunks.
                if odd == whole or (chunk is not None and whole - start < LONGEST_LINE):
                    break
                record = self._record(text, start, self._doubled)
                if record.strays and "\\" in text[start : record.end]:
                    record = min(record, self._record(text, start, self._escaped), key=lambda each: each.strays)
                done = record.end
                if self.multiline is None and self._swallows_rows(text[start:done]):
                    raise self._doubt(lines_before + text.count("\n", 0, start) + 1)
                yield record.text
            lines_before += text.count("\n", 0, done)
            text = text[done:]

    def _tidy_until(self, text: str, start: int, end: int) -> int:
        """The place of the first quote that needs a closer look."""
        quote = text.find('"', start, end)
        return end if quote < 0 else _end_of(self._tidy, text, quote, end)

    def _record(self, text: str, start: int, quoted: re.Pattern[str]) -> _Record:
        limit = text.index("\n", start) + 1 if self.multiline is False else start + LONGEST_LINE + 1
        cells, strays, at = [], 0, start
        while at == start or text[at - 1] != "\n":
            if match := quoted.match(text, at, limit):
                end = match.end()
                cells.append(f'"{match[1]}"' if quoted is self._doubled else _in_quotes(_ESCAPE.sub(r"\1", match[1])))
            else:
                end = _end_of(self._bare, text, at, len(text))
                strays += (has_quote := '"' in text[at:end])
                cells.append(_in_quotes(text[at:end]) if has_quote else text[at:end])
            at = end + 1
        return _Record(self.separator.join(cells) + "\n", at, strays)

    def _swallows_rows(self, record: str) -> bool:
        lines = record.split("\n")[:-1]
        return len(lines) > 1 and sum(map(self._is_row, lines)) > 1

    def _is_row(self, line: str) -> bool:
        cells = [cell.strip(' "') for cell in line.split(self.separator)]
        known = self._numeric[:3]
        return len(cells) >= self._width and all(at < len(cells) and is_number(cells[at]) for at in known)

    def _doubt(self, line_no: int) -> DbrecError:
        return DbrecError(
            f"{self.name}, line {line_no}: a quote opens a cell that would take in lines that look like rows.\n"
            "Pass --no-multiline if every line is a row, or --multiline if cells in quotes span lines."
        )


def _end_of(pattern: re.Pattern[str], text: str, start: int, end: int) -> int:
    match = pattern.match(text, start, end)
    return match.end() if match else start


def _in_quotes(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'
