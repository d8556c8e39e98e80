"""Cuts a matrix into blocks of rows that suit the data and the memory limit, and refuses hopeless jobs."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from dbrec.engine.duck import Engine
from dbrec.engine.templates import statement
from dbrec.engine.tuning import Block
from dbrec.errors import DbrecError

Floats = NDArray[np.float64]

# Work is counted in pair rows. A vote and a finished cell of the matrix cost about this many of them.
VOTE_COST = 2
CELL_COST = 12
WORK_PER_CORE_SECOND = 7e7
MOST_WORK = 1e11
# Below this much work, the fixed cost of a statement shows.
LEAST_BLOCK_WORK = 500_000
# Above this much, a block's heaps and sums outgrow the processor's cache.
CACHED_BLOCK_WORK = 20_000_000
# With less work than this for each slot, an array costs more to clear than it saves over a hash table.
WORK_PER_SLOT = 3
# The stages are written in the best join order. DuckDB's estimates within a block are too rough to improve on it.
_AS_WRITTEN = "join_order,build_side_probe_side,partial_aggregate_pushdown,compressed_materialization"


def block_memory(engine: Engine) -> float:
    """The bytes one block may take. The other two thirds hold the vectors and results."""
    return engine.memory / engine.threads / 3


def cut_blocks(engine: Engine, height: int, work: Floats, memory: Floats, scanned: Floats) -> list[Block]:
    """Blocks of `height` rows: taller where scanning the ratings would outweigh the work, shorter to fit memory.

    The arrays give, per row, its work, its bytes, and how many ratings a block that starts there must scan.
    """
    rows, budget = len(work), block_memory(engine)
    work_before, memory_before = np.append(0, np.cumsum(work)), np.append(0, np.cumsum(memory))
    fair_share = max(work_before[-1] / (4 * engine.threads), LEAST_BLOCK_WORK)

    def total(before: Floats, first: int, size: int) -> float:
        return float(before[min(first + size, rows)] - before[first])

    def fits(first: int, size: int) -> bool:
        return total(memory_before, first, size) <= budget and total(work_before, first, size) <= 2 * fair_share

    blocks, first = [], 0
    while first < rows:
        size, worthwhile = max(height, 1), max(LEAST_BLOCK_WORK, 2 * scanned[first])
        while first + size < rows and total(work_before, first, size) < worthwhile and fits(first, 2 * size + 2):
            size = 2 * size + 2
        most = max(CACHED_BLOCK_WORK, 4 * worthwhile)
        while size > 1 and (not fits(first, size) or total(work_before, first, size) > most):
            size = max(size // 2 - 1, 1)
        blocks.append(Block(first, min(first + size, rows) - 1, total(work_before, first, size)))
        first += size
    return blocks


def run_blocks(
    engine: Engine, label: str, blocks: list[Block], task: Callable[[Block], None], most_slots: float
) -> None:
    """Run a task on each block, which sums in arrays as large as its work repays, up to `most_slots`."""

    def run(block: Block) -> None:
        slots = min(max(block.work / WORK_PER_SLOT, 4096), most_slots)
        engine.run(statement("set_for_session", "perfect_ht_threshold", int(math.log2(slots))))
        task(block)

    with engine.settings(disabled_optimizers=_AS_WRITTEN):
        engine.side_by_side(label, blocks, run)


def check_effort(engine: Engine, work: float, job: str, alternatives: str, slower: float = 1) -> None:
    """Start a very slow job only when forced. `slower` is for work that takes longer than as many pair rows."""
    if work > MOST_WORK and not engine.force:
        raise DbrecError(f"{_estimate(engine, work * slower, job)}\n{alternatives}, or pass --force to run it anyway.")
    announce(engine, work * slower, job)


def announce(engine: Engine, work: float, job: str) -> None:
    """Say how long a slow job will take."""
    if _seconds(engine, work) > 15:
        engine.notify(_estimate(engine, work, job))


def in_words(count: float) -> str:
    for size, word in ((1e12, "trillion"), (1e9, "billion"), (1e6, "million")):
        if count >= size:
            return f"{count / size:.3g} {word}"
    return f"{count:,.0f}"


def _seconds(engine: Engine, work: float) -> float:
    return work / WORK_PER_CORE_SECOND / engine.threads


def _estimate(engine: Engine, work: float, job: str) -> str:
    return f"{job}, which would take about {_duration(_seconds(engine, work))} here."


def _duration(seconds: float) -> str:
    for size, unit in ((86_400, "days"), (3600, "hours"), (60, "minutes")):
        if seconds >= 2 * size:
            return f"{seconds / size:.0f} {unit}"
    return f"{seconds:.0f} seconds"
