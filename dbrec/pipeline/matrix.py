"""Chooses how to get the rows of a similarity matrix that a job needs, and works through them block by block."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan, statement
from dbrec.methods.method import Method
from dbrec.pipeline.asking import for_methods
from dbrec.pipeline.blocks import (
    CELL_COST,
    VOTE_COST,
    Block,
    Floats,
    block_memory,
    check_effort,
    cut_blocks,
    in_words,
    run_blocks,
)
from dbrec.pipeline.training import summary_of

# The sums of this many rows stay in the processor's cache while their neighbors stream by. Heights are
# 2 short of a power of two, since DuckDB sets two keys aside and rounds the rest up to one.
PAIR_BLOCK_HEIGHT = 62
# DuckDB joins through an array, not a hash table, when the keys span less than this.
ARRAY_JOIN_CELLS = 2**20
MOST_STORED_CELLS = 4e8


class Workload(NamedTuple):
    """Counts for each row of the matrix, from sql/stages/workload.sql."""

    pair_rows: Floats
    entries: Floats
    votes: Floats
    questions: Floats


class Matrix:
    """After `prepare`, `plan` yields the similarities of any of `blocks`."""

    def __init__(self, engine: Engine, plan: Plan, methods: Sequence[Method], *, takes_votes: bool) -> None:
        self.engine, self.plan, self.methods = engine, for_methods(plan, methods), methods
        self.takes_votes = takes_votes
        self.blocks: list[Block] = []
        self.axis = methods[0].axis
        self.size = summary_of(plan).size(self.axis)
        self.fitted = "fitted" in plan.tables
        self.known_ratings = plan.tables["known_ratings"]
        self.load = self._measure()
        (self.all_pair_rows,) = engine.first(self.plan, "all_pair_rows")

    @property
    def worth_mirroring(self) -> bool:
        """Computing one triangle halves the join but stores every cell: a gain if the matrix is dense and asked for."""
        symmetric = self.axis == "item" or self.plan.context["stored_users"]
        dense = self.all_pair_rows >= 3 * self.size**2 and self.size**2 / 2 <= MOST_STORED_CELLS
        return bool(symmetric and dense and self.load.pair_rows.sum() > 0.6 * self.all_pair_rows)

    def prepare(self) -> None:
        mirrored = self.worth_mirroring
        self._check_effort(self.all_pair_rows / 2 if mirrored else self.load.pair_rows.sum())
        if self.takes_votes and not mirrored and not self.fitted:
            self.plan = self.plan.setting(dense_rows=True)
            self.load = Workload(*(counts[self.load.questions > 0] for counts in self.load))
        self.plan = self.plan.setting(sorted_for_blocks=True)
        self._sort_ratings()
        if self.takes_votes:
            given = [] if self.plan.context["stored_users"] else ["history_vectors"]
            self.plan = self.engine.materialize(self.plan, *given, "questions")
        self.plan = self.engine.materialize(self.plan, "subjects")
        if mirrored:
            self.store_triangle(self.size)
        self.blocks = self._row_blocks(computes_pairs=not mirrored and not self.fitted)

    def store_triangle(self, size: int) -> None:
        """Compute the upper triangle of the `size` most active rows, and read similarities from it from now on."""
        plan = self.engine.materialize(self.plan.swapping(subjects="every_subject"), "subjects")
        load = self._measure(plan.setting(joins_pairs=True, takes_votes=False))
        load = Workload(*(counts[:size] for counts in load))
        scanned = np.cumsum(load.entries[::-1])[::-1]
        pair_rows = load.pair_rows * scanned / summary_of(plan).n_ratings
        memory = self._pair_memory(load._replace(pair_rows=pair_rows))
        work = pair_rows + CELL_COST * np.minimum(pair_rows, np.arange(size, 0, -1))
        blocks = cut_blocks(self.engine, PAIR_BLOCK_HEIGHT, work, memory, scanned)
        plan = plan.setting(triangle=size)
        table = self.engine.create("triangle", plan.setting(block=blocks[0]).query("similarities"), empty=True)

        def store(block: Block) -> None:
            self.engine.run(statement("insert", table, plan.setting(block=block).query("similarities")))

        run_blocks(self.engine, f"Comparing {self.axis}s", blocks, store, self._most_slots())
        if self.engine.count(table) * (12 + 8 * len(plan.context["similarities"])) > self.engine.memory / 2:
            self.engine.compress()
        self.plan = self.plan.using(triangle=table).swapping(similarities="mirrored")

    def each_block(self, label: str, rankings: int, task: Callable[[Plan], None]) -> None:
        """Give `task` the plan of each block. Several rankings share one computation of its similarities."""

        def run(block: Block) -> None:
            plan = self.plan.setting(block=block)
            shared = rankings > 1 and "triangle" not in plan.tables
            plan = self.engine.materialize(plan, "similarities") if shared else plan
            task(plan)
            if shared:
                self.engine.drop(plan.tables["similarities"])

        run_blocks(self.engine, label, self.blocks, run, self._most_slots())

    def release(self) -> Plan:
        """Drop the large working tables."""
        large = self.plan.tables.keys() & {"triangle", "ratings_by_user", "topic_vectors", "history_vectors"}
        self.engine.drop(*(self.plan.tables[name] for name in large))
        plan = self.plan.without(*large).using(known_ratings=self.known_ratings)
        return plan.setting(by_topic=None, sorted_votes=False)

    def _sort_ratings(self) -> None:
        """Pairs are summed fastest in the neighbors' order, and votes are ranked fastest in the topics'."""
        stored_votes = self.takes_votes and (self.axis == "user" or self.plan.context["stored_users"])
        if stored_votes and self._worth_copying_votes():
            self.plan = self.engine.materialize(self.plan.setting(sorted_votes=True), "topic_vectors")
        elif stored_votes and self.axis == "item":
            self.plan = self.engine.materialize(self.plan, "ratings_by_user")
            self.plan = self.plan.setting(by_topic=self.plan.tables["ratings_by_user"])
        if self.axis == "user":
            self.plan = self.engine.materialize(self.plan, "ratings_by_user").setting(by_topic=self.known_ratings)
            self.plan = self.plan.using(known_ratings=self.plan.tables["ratings_by_user"])

    def _worth_copying_votes(self) -> bool:
        """Centered ratings do not compress, so a copy must be small, and read many times."""
        n_ratings = summary_of(self.plan).n_ratings
        size = 8 * n_ratings * (1 + len(self.plan.context["spaces"]))
        return bool(size < self.engine.memory / 8 and self.load.votes.sum() > 10 * n_ratings)

    def _measure(self, plan: Plan | None = None) -> Workload:
        plan = plan or self.plan.setting(joins_pairs=not self.fitted, takes_votes=self.takes_votes)
        counts = self.engine.arrays(plan.query("workload"))
        rows = counts["row_no"]
        return Workload(*(np.bincount(rows, counts[name], self.size).astype(float) for name in Workload._fields))

    def _cells(self, load: Workload) -> Floats:
        return np.minimum(load.pair_rows, self.size)

    def _vote_cost(self) -> int:
        """A heap for every overlap size makes votes far dearer."""
        return VOTE_COST * (3 if any(method.per_dimension for method in self.methods) else 1)

    def _cell_bytes(self) -> int:
        return 32 + 48 * len(self.plan.context["spaces"])

    def _most_slots(self) -> float:
        return min(2**22, block_memory(self.engine) / self._cell_bytes())

    def _pair_memory(self, load: Workload) -> Floats:
        return self._cells(load) * self._cell_bytes() + load.entries * (40 + 8 * len(self.plan.context["spaces"]))

    def _check_effort(self, pair_rows: float) -> None:
        votes = self.load.votes.sum()
        if self.plan.context["every_item"] and self.axis == "item":
            votes *= min(1, max(method.keep if method.pruned else self.size for method in self.methods) / self.size)
        work = pair_rows + CELL_COST * self._cells(self.load).sum() + self._vote_cost() * votes
        pairs = min(pair_rows, self.all_pair_rows / 2)
        other = "an item" if self.axis == "user" else "a user"
        check_effort(
            self.engine,
            work,
            f"Comparing these {self.axis}s joins {in_words(pairs + votes)} pairs of ratings",
            f"Try {other}-based method, fewer {self.axis}s, `dbrec sample` or --spark",
        )

    def _row_blocks(self, computes_pairs: bool) -> list[Block]:
        load, cells = self.load, self._cells(self.load)
        if self.fitted:
            cells = np.minimum(load.questions, 1) * self.methods[0].keep
        rankings = [method.ranking for method in self.methods]
        held_per_question = max(method.k or 1 for method in self.methods)
        holds_all = any(ranking.per_dimension or ranking.cut == "half" for ranking in rankings)
        held_votes = load.votes if holds_all else np.minimum(load.votes, load.questions * held_per_question)
        memory = 96 * cells + 64 * held_votes + 128 * load.questions
        work = self._vote_cost() * load.votes + CELL_COST * cells
        height = ARRAY_JOIN_CELLS // (self.size + 1)
        if computes_pairs:
            memory, work, height = memory + self._pair_memory(load), work + load.pair_rows, PAIR_BLOCK_HEIGHT
        scanned = np.full(
            len(work), float(summary_of(self.plan).n_ratings if self.takes_votes or computes_pairs else 0)
        )
        asked_before = np.append(0, np.cumsum(load.questions)).astype(int)
        return [
            replace(block, first_question=asked_before[block.first] + 1, last_question=asked_before[block.last + 1])
            for block in cut_blocks(self.engine, height, work, memory, scanned)
            if block.work
        ]
