"""Prints results. Whatever users' text holds, it stays text."""

import re
import shutil
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

lazy from rich import box
lazy from rich.console import Console
lazy from rich.table import Table
lazy from rich.text import Text

from dbrec.engine.failures import plain_errors
from dbrec.errors import require
from dbrec.result import Result, check_output

MOST_TABLE_ROWS = 1000
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_PLACES = {"seconds": 2, "predicted_rating": 2}


def say(message: str) -> None:
    print(_CONTROL.sub(" ", message), file=sys.stderr)


@dataclass(frozen=True)
class Output:
    csv: bool
    json: bool
    to: Path | None

    @property
    def is_table(self) -> bool:
        return not (self.csv or self.json or self.to)

    def check(self, takes_text: bool) -> None:
        require(self.csv + self.json + bool(self.to) <= 1, "Choose one of --csv, --json and --to.")
        if self.to and not (takes_text and self.to.suffix.lower() == ".txt"):
            check_output(self.to)

    def rows(self, result: Result) -> None:
        if self.to:
            result.write(self.to)
            say(f"Wrote {len(result):,} row(s) to {self.to}.")
        elif not self.is_table:
            with plain_errors(), tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "rows.csv" if self.csv else "rows.json")
                result.write(path)
                with path.open("rb") as written:
                    shutil.copyfileobj(written, sys.stdout.buffer)
        else:
            print_table(result.columns, result.head(MOST_TABLE_ROWS))
            if len(result) > MOST_TABLE_ROWS:
                say(f"Showing {MOST_TABLE_ROWS:,} of {len(result):,} rows. --csv, --json and --to give them all.")

    def record(self, result: Result) -> None:
        """One row, which reads best as a line per column."""
        if not self.is_table:
            return self.rows(result)
        width = max(map(len, result.columns))
        for name, value in result[0].items():
            if value not in (None, ""):
                text = f"{value:,}" if isinstance(value, int) else _text(name, value)
                print(f"{name.replace('_', ' '):{width}}  {text}")


def print_table(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Long text is wrapped to fit a terminal. Numbers are never cut."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    cells = [[_text(name, value) for name, value in zip(columns, row, strict=True)] for row in rows]
    least_width = 0
    for at, name in enumerate(columns):
        is_number = any(isinstance(row[at], int | float) for row in rows)
        width = max(len(name), *(len(row[at]) for row in cells), 1)
        wraps = width > 24 and not is_number
        table.add_column(
            Text(_text("", name)), justify="right" if is_number else "left", no_wrap=not wraps, overflow="fold"
        )
        least_width += (24 if wraps else width) + 2
    for row in cells:
        table.add_row(*map(Text, row))
    terminal_width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 10_000
    Console(width=max(terminal_width, least_width)).print(table)


def _text(column: str, value: Any) -> str:
    if isinstance(value, float):
        return f"{value:g}" if column in ("rating", "actual") else f"{value:.{_PLACES.get(column, 4)}f}"
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    return "" if value is None else plain(str(value))


def plain(text: str) -> str:
    return _CONTROL.sub(" ", text).replace("\n", " ")
