"""Makes top-N lists for a plan's `queries`."""

from collections.abc import Mapping

import numpy as np

from dbrec.engine.duck import Engine
from dbrec.engine.spark import Cluster
from dbrec.engine.templates import Plan, statement
from dbrec.methods.method import Method
from dbrec.pipeline.blocks import CELL_COST, Block, block_memory, check_effort, cut_blocks, in_words, run_blocks
from dbrec.pipeline.ease import modelled_items
from dbrec.pipeline.predictions import predict
from dbrec.pipeline.training import summary_of

# The allocator would take a larger array from the system anew for every block, which is slow.
_SCORES_A_BLOCK = 2**20
# A predictor's list stores a prediction for every user and item, at about this many pair rows' work each.
_PREDICTION_COST = 40 * CELL_COST


def rank_by_prediction(
    engine: Engine, plan: Plan, method: Method, fitted: Mapping[Method, str], cluster: Cluster | None = None
) -> Plan:
    """The plan whose lists follow a predictor. This predicts every unrated item for every query."""
    plan = engine.materialize(plan, "queries", "given")
    targets = engine.count(plan.tables["queries"]) * summary_of(plan).n_items
    job = f"Ranking by {method.label} makes {in_words(targets)} predictions"
    check_effort(engine, targets * _PREDICTION_COST, job, "Rank by ease, ask for fewer users")
    every_item = plan.setting(every_item=True).swapping(targets="unrated_targets")
    return engine.materialize(predict(engine, every_item, [method], fitted, cluster)[method].plan, "predictions")


def make_lists(engine: Engine, plan: Plan, stage: str) -> str:
    """A working table of `stage` for many queries, made one block of them at a time."""
    plan = engine.materialize(plan, "queries", "given")
    if "ease" not in plan.tables:
        return engine.create(stage, plan.query(stage))
    ranker = plan.context["ranker"]
    rated = engine.arrays(plan.query("history_lengths"))["n_ratings"].astype(float)
    width, length = modelled_items(plan, ranker), min(plan.context["list_length"], summary_of(plan).n_items)
    contributions = rated * ranker.keep + 1
    cells = np.minimum(contributions, width) + length
    # Each listed item meets each rated one, for its reason and its predicted rating.
    memory = 128 * cells + contributions + length * (1024 + 96 * rated)
    scanned = np.full(len(cells), float(engine.count(plan.tables["ease"])))
    height = (_SCORES_A_BLOCK >> (width + 1).bit_length()) - 2
    blocks = cut_blocks(engine, height, contributions + 2 * cells, memory, scanned)
    plan = plan.using(ease=engine.create("ease", plan.query("ease_by_target")))
    plan = plan.using(all_given=plan.tables["given"], all_queries=plan.tables["queries"])
    plan = plan.swapping(given="given_in_block", queries="queries_in_block").setting(from_weights=False)
    table = engine.create(stage, plan.query(stage), empty=True)

    def add(block: Block) -> None:
        engine.run(statement("insert", table, plan.setting(people_block=block).query(stage)))

    run_blocks(engine, "Making lists", blocks, add, min(_SCORES_A_BLOCK, block_memory(engine) / 32))
    return table
