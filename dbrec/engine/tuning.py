"""Every switch that exists for speed. Runners set them, and only the macros in sql/tuning read them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Block:
    """A range of rows, and of the questions about them."""

    first: int
    last: int
    work: float
    first_question: int = 0
    last_question: int = 0


@dataclass(frozen=True)
class Tuning:
    lesson: bool = False  # nothing for speed at all, and a comment on each stage
    block: Block | None = None  # the rows of a matrix that the statement handles
    triangle: int | None = None  # only cells above the diagonal, among this many rows
    asked_by: str | None = None  # only cells that this stage's ratings bring to a question
    rated_only: bool = False  # only cells whose neighbor is in some history
    queries: Block | None = None  # the people whose lists the statement makes
    popular_items: int | None = None  # how many items are summed in an array of their own
    vote_order: str | None = None  # the ratings, in the order in which they vote fastest
    sorted_voters: str | None = None  # or a copy of the votes themselves
    pair_tasks: int | None = None  # on Spark, how many tasks share a pair join whose one side every executor holds
    group: Sequence[Any] = ()  # the models that share the pair join
    counted: Sequence[Any] = ()  # those of them that share the ranking of votes too

    def own_columns(self, text: str, model: Any) -> str:
        """Rename the shared columns in some SQL to the model's own. The first model of each kind keeps the names."""
        levels = model.shared_columns

        def renamed(match: re.Match[str]) -> str:
            column = match[0].lower()
            models = self.counted if levels[column] == "label" else self.group
            kinds = [getattr(each, levels[column]) for each in models or [model]]
            number = kinds.index(getattr(model, levels[column]))
            return f"{column}_{number}" if number else column

        return re.sub(rf"(?i)\b({'|'.join(levels)})\b", renamed, text) if len(self.group) > 1 else str(text)
