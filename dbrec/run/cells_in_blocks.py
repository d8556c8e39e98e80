"""Chooses how to get the rows of a matrix that a job needs, and works through them block by block."""

from collections.abc import Sequence
from dataclasses import replace
from time import perf_counter
from typing import NamedTuple

import numpy as np

from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan, statement
from dbrec.engine.tuning import Block
from dbrec.run.blocks import (
    CELL_COST,
    VOTE_COST,
    Floats,
    announce,
    block_memory,
    check_effort,
    cut_blocks,
    in_words,
    run_blocks,
)
from dbrec.run.matrix import Cells, Filled, Matrix, Task

# The sums of this many rows stay in the processor's cache while their neighbors stream by. Heights are
# 2 short of a power of two, since DuckDB sets two keys aside and rounds the rest up to one.
PAIR_BLOCK_HEIGHT = 62
# DuckDB joins through an array, not a hash table, when the keys span less than this.
ARRAY_JOIN_CELLS = 2**20
MOST_STORED_CELLS = 4e8
NUMPY_VOTE_COST = 16


class Workload(NamedTuple):
    """Counts for each row of the matrix."""

    pair_rows: Floats
    entries: Floats
    votes: Floats
    questions: Floats


def is_dense(size: int, pair_rows: float) -> bool:
    """Whether a matrix has few enough cells to store them all, and far fewer than the pair rows that they sum."""
    return pair_rows >= 3 * size**2 and size**2 / 2 <= MOST_STORED_CELLS


class CellsInBlocks(Cells):
    def __init__(self, engine: Engine, plan: Plan, matrix: Matrix) -> None:
        super().__init__(engine, plan, matrix)
        self.axis, self._large = plan.model.axis, list[str]()
        self.size = plan.summary.size(self.axis)
        if matrix.own:
            self.plan = engine.materialize(self.plan, "numbered_questions")
            self.plan = self.plan.using(questions=self.plan.tables["numbered_questions"])
        self.plan = engine.materialize(self.plan, "subjects")
        self.load = self._measure(self.plan, pairs=not matrix.stored, votes=bool(matrix.own))
        (self.all_pair_rows,) = engine.first(self.plan, "all_pair_rows")

    def fill(self, label: str, tasks: Sequence[Task]) -> list[Filled]:
        if self.matrix.own and not self.matrix.whole_rows:
            self._leave_out_unasked_cells()
        engine, cells, mirrored = self.engine, self.matrix.cells, self._worth_mirroring()
        self._check_effort(label, self.all_pair_rows / 2 if mirrored else self.load.pair_rows.sum())
        self._sort_ratings()
        if mirrored:
            self.triangle(self.size, announced=True)
        plan = self.plan.swapping(**{cells: "mirrored"}) if mirrored else self.plan
        plan = plan.swapping(questions="questions_in_block") if self.matrix.own else plan
        vote_cost = NUMPY_VOTE_COST if any(task.through_numpy for task in tasks) else VOTE_COST
        blocks = self._row_blocks(not mirrored and not self.matrix.stored, vote_cost)
        sample = plan.tuned(block=Block(0, 0, 0))
        tables = [engine.create(task.stage, task.on(sample).query(task.stage), empty=True) for task in tasks]
        seconds = [0.0] * len(tasks)
        shares_cells = len(tasks) > 1 and not mirrored and not self.matrix.stored

        def run(block: Block) -> None:
            part = plan.tuned(block=block)
            part = engine.materialize(part, cells) if shares_cells else part
            for at, task in enumerate(tasks):
                started = perf_counter()
                self.add(tables[at], task, part)
                # Blocks overlap in time.
                seconds[at] += (perf_counter() - started) / min(engine.threads, len(blocks))
            if shares_cells:
                engine.drop(part.tables[cells])

        run_blocks(engine, label, blocks, run, self._most_slots())
        return [Filled(*each) for each in zip(tables, seconds, strict=True)]

    def triangle(self, size: int, announced: bool = False) -> str:
        if "triangle" in self.plan.tables:
            return self.plan.tables["triangle"]
        engine, plan, load = self.engine, self.plan, self.load
        if self.matrix.own:
            plan = engine.materialize(plan.swapping(subjects="every_subject"), "subjects")
            load = self._measure(plan, pairs=True, votes=False)
        load = Workload(*(counts[:size] for counts in load))
        scanned = np.cumsum(load.entries[::-1])[::-1]
        pair_rows = load.pair_rows * scanned / plan.summary.n_ratings
        memory = self._pair_memory(load._replace(pair_rows=pair_rows))
        work = pair_rows + CELL_COST * np.minimum(pair_rows, np.arange(size, 0, -1))
        label = f"Comparing {self.axis}s"
        if not announced:
            announce(engine, work.sum(), f"{label} joins {in_words(pair_rows.sum())} pairs of ratings")
        blocks = cut_blocks(engine, PAIR_BLOCK_HEIGHT, work, memory, scanned)
        plan = plan.tuned(triangle=size).setting(stage=self.matrix.cells)
        table = engine.create("triangle", plan.tuned(block=blocks[0]).query("half_matrix"), empty=True)

        def store(block: Block) -> None:
            engine.run(statement("insert", table, plan.tuned(block=block).query("half_matrix")))

        run_blocks(engine, label, blocks, store, self._most_slots())
        if engine.count(table) * (8 * len(engine.columns(table)) - 12) > engine.memory / 2:
            engine.compress()
        self._large.append(table)
        self.plan = self.plan.using(triangle=table)
        return table

    def release(self) -> None:
        self.engine.drop(*self._large)

    def _leave_out_unasked_cells(self) -> None:
        load, plan = self.load, self.plan
        if "triangle" in plan.tables:
            return
        if plan.question.every_item and self.axis == "item":
            (share,) = self.engine.first(plan, "rated_share")
            if share < 0.4:
                self.plan, self.load = plan.tuned(rated_only=True), load._replace(pair_rows=load.pair_rows * share)
        elif not is_dense(self.size, self.all_pair_rows) and 4 * load.votes.sum() < self._cells(load).sum():
            self.plan = plan.tuned(asked_by=self.matrix.voters or self.matrix.own)

    def _worth_mirroring(self) -> bool:
        """Computing one triangle halves the join but stores every cell: a gain if the matrix is dense and asked for."""
        symmetric = self.matrix.symmetric and (self.axis == "item" or self.plan.question.stored_users)
        dense = is_dense(self.size, self.all_pair_rows)
        return bool(symmetric and dense and self.load.pair_rows.sum() > 0.6 * self.all_pair_rows)

    def _store(self, stage: str, /, **context: object) -> str:
        self._large.append(self.engine.create(stage, self.plan.setting(**context).query(stage)))
        return self._large[-1]

    def _sort_ratings(self) -> None:
        """Pairs are summed fastest in the neighbors' order, and votes are ranked fastest in the other one."""
        matrix, stored_users = self.matrix, self.plan.question.stored_users
        if matrix.own and not stored_users:
            self.plan = self.plan.using(**{matrix.own: self._store(matrix.own)})
        stored_votes = matrix.own and (self.axis == "user" or stored_users)
        if stored_votes and self._worth_copying_votes():
            voters = self._store("sorted_voters", stage=matrix.voters or matrix.own, active_first=matrix.active_first)
            self.plan = self.plan.tuned(sorted_voters=voters)
        elif stored_votes:
            by_item = self.plan.tables["known_ratings"]
            self.plan = self.plan.tuned(vote_order=self._store("ratings_by_user") if self.axis == "item" else by_item)
        if self.axis == "user":
            self.plan = self.plan.using(known_ratings=self._store("ratings_by_user"))

    def _worth_copying_votes(self) -> bool:
        """Centered ratings do not compress, so a copy must be small, and read many times."""
        n_ratings = self.plan.summary.n_ratings
        size = 8 * n_ratings * (1 + self.matrix.width)
        return bool(size < self.engine.memory / 8 and self.load.votes.sum() > 10 * n_ratings)

    def _measure(self, plan: Plan, pairs: bool, votes: bool) -> Workload:
        stages = [stage for stage, wanted in (("pair_work", pairs), ("vote_work", votes)) if wanted]
        counts = {
            name: np.bincount(rows["subject_no"], values, self.size).astype(float)
            for rows in (self.engine.arrays(plan.query(stage)) for stage in stages)
            for name, values in rows.items()
        }
        height = max(map(len, counts.values()))  # new users may outnumber the stored ones
        return Workload(
            *(np.pad(each := counts.get(name, np.zeros(0)), (0, height - len(each))) for name in Workload._fields)
        )

    def _cells(self, load: Workload) -> Floats:
        cells = np.minimum(load.pair_rows, self.size)
        return np.minimum(cells, load.votes) if self.plan.tuning.asked_by or self.plan.tuning.rated_only else cells

    def _cell_bytes(self) -> int:
        return 32 + 48 * self.matrix.width

    def _most_slots(self) -> float:
        return min(2**22, block_memory(self.engine) / self._cell_bytes())

    def _pair_memory(self, load: Workload) -> Floats:
        return self._cells(load) * self._cell_bytes() + load.entries * (40 + 8 * self.matrix.width)

    def _check_effort(self, label: str, pair_rows: float) -> None:
        votes = self.load.votes.sum()
        if self.plan.question.every_item and self.axis == "item":
            votes *= min(1, (self.matrix.kept or self.size) / self.size)
        work = pair_rows + CELL_COST * self._cells(self.load).sum() + VOTE_COST * votes
        pairs = min(pair_rows, self.all_pair_rows / 2)
        other = "an item" if self.axis == "user" else "a user"
        check_effort(
            self.engine,
            work,
            f"{label} joins {in_words(pairs + votes)} pairs of ratings",
            f"Try {other}-based method, fewer {self.axis}s, `dbrec sample` or --spark",
        )

    def _row_blocks(self, computes_pairs: bool, vote_cost: int) -> list[Block]:
        load, matrix = self.load, self.matrix
        cells = np.minimum(load.questions, 1) * matrix.stored if matrix.stored else self._cells(load)
        held_votes = np.minimum(load.votes, load.questions * matrix.held) if matrix.held else load.votes
        memory = 96 * cells + 64 * held_votes + 128 * load.questions
        work = vote_cost * load.votes + CELL_COST * cells
        height = ARRAY_JOIN_CELLS // (self.size + 1)
        if computes_pairs:
            memory, work, height = memory + self._pair_memory(load), work + load.pair_rows, PAIR_BLOCK_HEIGHT
        scanned = np.full(len(work), float(self.plan.summary.n_ratings if matrix.own or computes_pairs else 0))
        asked_before = np.append(0, np.cumsum(load.questions)).astype(int)
        return [
            replace(block, first_question=asked_before[block.first] + 1, last_question=asked_before[block.last + 1])
            for block in cut_blocks(self.engine, height, work, memory, scanned)
            if block.work
        ]
