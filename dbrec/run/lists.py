"""Makes the lists of many people, one block of them at a time."""

import numpy as np

from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan, statement
from dbrec.engine.tuning import Block
from dbrec.run.blocks import block_memory, check_effort, cut_blocks, in_words, run_blocks

# The allocator would take a larger array from the system anew for every block, which is slow.
_SCORES_A_BLOCK = 2**20
# Planning, choosing and explaining take most of the time.
_SLOWER_THAN_PAIRS = 5


def make_lists(engine: Engine, plan: Plan, stage: str) -> str:
    """A working table of `stage`. The plan has tables of its `queries` and what they have `given`."""
    model, n_items = plan.model, plan.summary.n_items
    plan = engine.materialize(plan, "allowed_items")
    if not model.summed_items:
        return engine.create(stage, plan.query(stage))
    weights = engine.create("weights", plan.query("weights_by_target"))
    plan = plan.owning(model, {"ranked_neighbors": weights})
    rated = engine.arrays(plan.query("history_lengths"))["n_ratings"].astype(float)
    allowed = engine.count(plan.tables["allowed_items"])
    width, length = min(n_items, model.summed_items), min(plan.question.length or 1, n_items)
    points = rated * model.keep * allowed / n_items + rated + 1
    cells = np.minimum(points, n_items) + length + model.spare_fillers
    # Each listed item meets each rated one, for its reason and its predicted rating.
    memory = 128 * cells + points + length * (1024 + 96 * rated)
    work = points + 2 * cells
    job = f"Making these lists sums {in_words(points.sum())} weights"
    check_effort(engine, work.sum() / 2, job, "Ask for fewer users", _SLOWER_THAN_PAIRS)
    # A large catalog is summed in two parts, whose longer statement needs a taller block to repay its planning.
    scores = _SCORES_A_BLOCK * (2 if n_items > width else 1)
    height = (scores >> (width + 1).bit_length()) - 2
    blocks = cut_blocks(engine, height, work, memory, np.full(len(cells), float(engine.count(weights))))
    plan = plan.tuned(popular_items=width if n_items > width else None)
    of_queries = {
        table
        for tables in (plan.tables, *plan.owned.values())
        for name, table in tables.items()
        if name in ("queries", "given", "tastes")
    }

    def part(block: Block) -> Plan:
        tuned = plan.tuned(queries=block)
        return tuned.reading({each: f"({tuned.using(result=each).query('some_queries').text})" for each in of_queries})

    table = engine.create(stage, part(Block(0, 0, 0)).query(stage), empty=True)

    def add(block: Block) -> None:
        engine.run(statement("insert", table, part(block).query(stage)))

    run_blocks(engine, "Making lists", blocks, add, min(scores, block_memory(engine) / 32))
    return table
