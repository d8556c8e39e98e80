"""What users can say about a file when it does not speak for itself."""

import math
from collections.abc import Container, Sequence, Sized
from dataclasses import dataclass, fields, replace
from numbers import Number
from typing import Any, TypedDict

from dbrec.errors import DbrecError, require, unknown

# A path, glob, folder or zip; a data frame; a DuckDB relation; or a list of rows.
Source = Any

FORMATS = ("delimited", "matrix", "netflix", "per_user", "json")
FEEDBACK = ("ratings", "counts")
_FORMAT_ALIASES = {"csv": "delimited", "tsv": "delimited", "jsonl": "json", "dense": "matrix"}


class FileOptions(TypedDict, total=False):
    """The keywords of every library call that reads a file."""

    format: str | None
    columns: str | Sequence[str] | None
    scale: tuple[float, float] | None
    missing: str | float | None
    date_format: str | None
    skip_bad: bool
    table: str | None
    feedback: str | None
    multiline: bool | None


@dataclass(frozen=True)
class Hints:
    format: str | None = None
    columns: str | Sequence[str] | None = None
    scale: tuple[float, float] | None = None
    missing: str | float | None = None
    date_format: str | None = None
    skip_bad: bool = False
    table: str | None = None
    feedback: str | None = None
    multiline: bool | None = None

    def __post_init__(self) -> None:
        if self.layout and self.layout not in FORMATS:
            raise unknown("format", self.layout, FORMATS)
        if self.feedback is not None and self.feedback not in FEEDBACK:
            raise unknown("feedback", self.feedback, FEEDBACK)
        if self.scale:
            require(self.feedback != "counts", "Counts have no scale. Pass --scale or --feedback counts, not both.")
            is_pair = isinstance(self.scale, Sized) and [isinstance(end, Number) for end in self.scale] == [True, True]
            require(
                is_pair and 0 < self.scale[1] - self.scale[0] < math.inf,
                "--scale takes the lowest rating, then the highest.",
            )

    def check_used(self, used: Container[str] = (), files: str = "") -> None:
        """No option is dropped in silence."""
        for option in self._given:
            if option not in used:
                flag = f"--{option.replace('_', '-')}"
                reason = f"does not apply to {files}" if files else "describes a file, and none is read"
                raise DbrecError(f"{flag} {reason}. Leave it out.")

    def overridden_by(self, other: Hints) -> Hints:
        return replace(self, **other._given)

    @property
    def _given(self) -> dict[str, Any]:
        return {
            each.name: getattr(self, each.name) for each in fields(self) if getattr(self, each.name) is not each.default
        }

    @property
    def layout(self) -> str:
        name = (self.format or "").lower().replace("-", "_")
        return _FORMAT_ALIASES.get(name, name)

    @property
    def column_names(self) -> list[str]:
        names = self.columns.split(",") if isinstance(self.columns, str) else self.columns or []
        return [name.strip() for name in names]
