"""The one reader behind every option that takes a file."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

from dbrec.dataset import IdTypes, Scale
from dbrec.engine.duck import Engine
from dbrec.engine.spark import Cluster
from dbrec.engine.templates import Plan
from dbrec.errors import DbrecError, require
from dbrec.reading.dates import holds_times
from dbrec.reading.opener import Opener
from dbrec.reading.options import Hints, Source
from dbrec.reading.ratings import Staged, check_rejects, settle_scale, span_of_counts, stage
from dbrec.reading.roles import COUNTS, LINKS, PAIRS, RATINGS, RATINGS_OR_COUNTS, TITLES, Shape
from dbrec.reading.sheets import Sheet
from dbrec.reading.sources import Finder, Found
from dbrec.reading.text import name_of

_ALL_ROLES = {"user", "item", "rating", "time"}
_OPTIONS_OF_ROLES = [("rating", "missing"), ("time", "date_format")]


@dataclass(frozen=True)
class Ratings:
    table: str  # (user_id, item_id, rating, rated_at), in the order read
    id_types: IdTypes
    scale: Scale
    sheets: list[Sheet]
    skipped: int  # bad rows
    unrated: int  # rows with the marker for unrated, or a count of 0
    counts: bool  # whether `rating` holds counts of likes, plays or purchases

    @property
    def name(self) -> str:
        return name_of([sheet.name for sheet in self.sheets])


class Table(NamedTuple):
    """A source that is a working table already."""

    name: str
    layout: str
    table: str


class Titles(NamedTuple):
    table: str  # (item_id, title, year, genres), with the ids as text
    origin: str


class Reader:
    def __init__(self, engine: Engine, opener: Opener, hints: Hints, cluster: Cluster | None) -> None:
        self.engine, self.opener, self.hints, self.cluster = engine, opener, hints, cluster
        self.finder, self.found = Finder(engine, opener.folder), Found()
        self._heeded: set[str] = set()  # the options that some sheet has had a use for
        self._names: list[str] = []

    def heed(self, *options: str) -> None:
        self._heeded.update(options)

    def check_options(self) -> None:
        """Once every source is open, refuse an option that none of them had a use for."""
        self.hints.check_used(self._heeded, name_of(self._names) if self._names else "")

    def ratings(self, sources: Sequence[Source], allowed: Scale | None = None, counts: bool | None = None) -> Ratings:
        """`allowed` and `counts` describe the stored ratings that these will join, if any."""
        self.heed("scale", "feedback")
        told = self.hints.feedback == "counts" if self.hints.feedback or self.hints.scale else None
        require(
            None in (told, counts) or told == counts,
            f"The database holds {'counts' if counts else 'ratings'}, and ratings and counts cannot be mixed. "
            "Pass --replace to start over, or name another --db.",
        )
        counts = told if counts is None else counts
        shape = {None: RATINGS_OR_COUNTS, True: COUNTS, False: RATINGS}[counts]
        sheets = [sheet for source in sources for sheet in self.sheets(source, shape, self.hints)]
        if counts or (counts is None and all(sheet.is_pairs for sheet in sheets)):
            return self._counted(sheets)
        for sheet in sheets:
            require(
                "rating" in sheet.columns,
                f"{sheet.name} has no ratings. Use it with --pairs or --test, or pass --feedback counts.",
            )
        parts = [stage(self.engine, sheet, self.hints, _ALL_ROLES, needs_rating=True) for sheet in sheets]
        given = Scale(*map(float, self.hints.scale)) if self.hints.scale else None
        remedy = "set the scale with --scale LO HI" + (
            "" if given or allowed else ". For counts, pass --feedback counts"
        )
        span = settle_scale(self.engine, parts, self.hints, given or allowed, remedy)
        return self._joined(parts, given or span)

    def pairs(self, source: Source) -> Ratings:
        sheets = self.sheets(source, PAIRS, self.hints, values=False)
        parts = [stage(self.engine, sheet, self.hints, {"user", "item"}, False) for sheet in sheets]
        return self._noting_skips(self._joined(parts, Scale(0, 0)))

    def tests(self, source: Source, allowed: Scale, counts: bool = False) -> Ratings:
        """Ratings, or bare pairs whose ratings are to be found among the known ones. As `counts`, a pair counts 1."""
        self.heed("feedback")
        if counts or self.hints.feedback == "counts":
            return self._noting_skips(self._counted(list(self.sheets(source, COUNTS, self.hints))))
        other = "use --fill if a 0 asks for a prediction"
        parts = [
            stage(self.engine, sheet, self.hints, _ALL_ROLES if rated else {"user", "item"}, needs_rating=rated)
            for sheet in self.sheets(source, PAIRS, self.hints)
            for rated in ["rating" in sheet.columns]
        ]
        return self._noting_skips(self._joined(parts, settle_scale(self.engine, parts, self.hints, allowed, other)))

    def fill(self, source: Source, scale: Scale, allowed: Scale) -> Ratings:
        """Ratings in which an empty one, or a 0 outside the scale, is a question."""
        sheets = self.sheets(source, RATINGS, replace(self.hints, format=self.hints.format or "delimited"))
        parts = [stage(self.engine, sheet, self.hints, _ALL_ROLES, False) for sheet in sheets]
        for part in parts if not scale.low <= 0 <= scale.high else []:
            self.engine.run(Plan().using(staged=part.table).query("zeros_as_questions"))
        span = settle_scale(self.engine, parts, self.hints, allowed, "load the database with a wider --scale")
        return self._noting_skips(self._joined(parts, span))

    def titles(self, source: Source | None, ratings: Ratings | None, hints: Hints) -> list[Titles]:
        """From the given source, or else the ratings' own columns, or else a file beside them."""
        if source is not None:
            sheets = list(self.sheets(source, TITLES, hints))
            require(len(sheets) == 1, "--titles takes one file.")
            for option, value in {"table": hints.table, "columns": hints.columns}.items():
                require(
                    not value or option in sheets[0].options,
                    f"{TITLES.flag(option)} does not apply to {sheets[0].name}.",
                )
            return [self._titles_in(sheets[0])]
        if own := [sheet for sheet in (ratings.sheets if ratings else []) if "title" in sheet.columns]:
            return [self._titles_in(sheet) for sheet in own]
        try:
            beside = self.opener.files([self.found.titles], TITLES, hints) if self.found.titles else []
            return [self._titles_in(sheet) for sheet in beside]
        except DbrecError as error:
            self.engine.notify(f"Loading no titles. {error}")
            return []

    def links(self) -> str | None:
        """The IMDb ids of the items, if a MovieLens links file lies beside the ratings."""
        try:
            sheet = self.found.links and next(self.opener.files([self.found.links], LINKS, Hints()))
        except DbrecError:  # some other file of that name
            return None
        return self.engine.create("links", sheet.plan.query("read_links")) if sheet else None

    def sheets(self, source: Source, shape: Shape, hints: Hints, values: bool = True) -> Iterator[Sheet]:
        """Without `values`, only the ids will be read."""
        for sheet in self._opened(source, shape, hints):
            if hints.columns and not hints.date_format and _has_unnamed_time(sheet, hints):
                sheet = sheet if holds_times(self.engine, sheet, hints) else sheet.without("time")
            self._names.append(sheet.name)
            shared = (option for option in sheet.options if getattr(hints, option) == getattr(self.hints, option))
            self.heed("skip_bad", *shared)
            if values:
                self.heed(*(option for role, option in _OPTIONS_OF_ROLES if role in sheet.columns))
            if "user" not in shape.required and "rating" in shape.required:  # one person's ratings have their own scale
                self.heed("scale")
            yield sheet

    def _opened(self, source: Source, shape: Shape, hints: Hints) -> Iterator[Sheet]:
        if isinstance(source, Table):
            yield self.opener.relation(*source, shape, hints)
        elif self.cluster and self.cluster.can_read(source):
            yield self.opener.relation(str(source), "Parquet, read by Spark", self.cluster.fetch(source), shape, hints)
        elif isinstance(source, str | os.PathLike):
            found = self.finder.find(source)
            if shape in (RATINGS, COUNTS, RATINGS_OR_COUNTS) and not self.found.files:
                self.found = found
            yield from self.opener.files(found.files, shape, hints)
        else:
            yield self.opener.frame(source, shape, hints)

    def _counted(self, sheets: list[Sheet]) -> Ratings:
        parts = [stage(self.engine, sheet, self.hints, _ALL_ROLES, needs_rating=True, counts=True) for sheet in sheets]
        return self._joined(parts, span_of_counts(self.engine, parts), counts=True)

    def _titles_in(self, sheet: Sheet) -> Titles:
        plan = sheet.plan.setting(reads=sheet.columns)
        table = self.engine.create("titles", plan.query("read_titles"))
        if "user" not in sheet.columns:  # the bad rows among ratings have been counted
            skipped = check_rejects(self.engine, sheet, self.hints)
            if skipped := skipped + self.engine.row(plan.setting(rejects=None).query("untitled_rows"))[0]:
                self.engine.notify(f"Left out {skipped:,} row(s) of {sheet.name} without a readable id and title.")
        return Titles(table, sheet.name)

    def _joined(self, parts: list[Staged], scale: Scale, counts: bool = False) -> Ratings:
        require(any(part.kept for part in parts), f"{name_of([part.sheet.name for part in parts])} holds no ratings.")
        id_types = reduce(IdTypes.widened, (part.id_types for part in parts))
        tables = [part.table for part in parts]
        if len(parts) > 1:
            tables = [
                self.engine.create(
                    "staged", Plan().setting(tables=tables, id_types=id_types).query("one_after_another")
                )
            ]
            self.engine.drop(*(part.table for part in parts))
        skipped, unrated = sum(part.skipped for part in parts), sum(part.unrated for part in parts)
        return Ratings(tables[0], id_types, scale, [part.sheet for part in parts], skipped, unrated, counts)

    def _noting_skips(self, ratings: Ratings) -> Ratings:
        if ratings.skipped:
            self.engine.notify(f"Left out {ratings.skipped:,} bad row(s) of {ratings.name}.")
        return ratings


def _has_unnamed_time(sheet: Sheet, hints: Hints) -> bool:
    """--columns that name only a user, an item and a rating must not fail on a column that is merely called Time."""
    return "time" in sheet.columns and len(hints.column_names) < 4 and sheet.columns["time"] not in hints.column_names


@contextmanager
def reader(engine: Engine, hints: Hints, cluster: Cluster | None = None) -> Iterator[Reader]:
    """The tables that a reader makes outlast it. Its copies of the files do not."""
    with ExitStack() as cleanup:
        yield (files := Reader(engine, Opener(engine, cleanup), hints, cluster))
        files.check_options()
