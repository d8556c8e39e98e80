"""Predicts a plan's targets with many methods, sharing the sums and rankings that they have in common."""

from collections.abc import Mapping, Sequence
from time import perf_counter
from typing import NamedTuple

from dbrec.engine.duck import Engine
from dbrec.engine.spark import Cluster
from dbrec.engine.templates import Plan, statement
from dbrec.methods.method import Method, Ranking
from dbrec.pipeline.asking import for_methods
from dbrec.pipeline.dimensions import combine_dimensions
from dbrec.pipeline.grouping import grouped
from dbrec.pipeline.matrix import Matrix
from dbrec.pipeline.training import with_regularization

# With this few users or items asked about, one statement beats preparing blocks.
HANDFUL = 8

Rankings = Mapping[Ranking, list[Method]]


class Predicted(NamedTuple):
    plan: Plan  # its `predictions` stage is cheap to read
    seconds: float  # shared work is split evenly among the methods that shared it


def predict(
    engine: Engine,
    plan: Plan,
    methods: Sequence[Method],
    fitted: Mapping[Method, str] | None = None,
    cluster: Cluster | None = None,
) -> dict[Method, Predicted]:
    """`fitted` names the tables of pruned rows that are up to date with the plan's ratings."""
    plan = engine.materialize(plan, "targets", *([] if plan.context["stored_users"] else ["selves"]))
    if "asked" in plan.tables and not plan.context["every_item"]:
        _note_strangers(engine, plan)
    results: dict[Method, Predicted] = {}
    for regularization, alike in grouped(methods, lambda method: method.regularization).items():
        started = perf_counter()
        regularized = with_regularization(cluster or engine, plan, *regularization)
        if not plan.context["stored_users"]:
            regularized = engine.materialize(regularized, "history", "profiles")
        setup = (perf_counter() - started) / len(alike)
        results |= {method: Predicted(regularized.setting(method=method), setup) for method in alike}
        with_neighbors = (method for method in alike if method.kind == "neighbors")
        sources = grouped(with_neighbors, lambda method: (method.axis, stored_rows(method, fitted or {})))
        for (_, table), group in sources.items():
            source = regularized.using(fitted=table).swapping(weights="fitted_weights") if table else regularized
            for method, (ready, seconds) in _tally(engine, source, group, cluster).items():
                results[method] = Predicted(ready, setup + seconds)
    return {method: results[method] for method in methods}


def stored_rows(method: Method, fitted: Mapping[Method, str]) -> str | None:
    same = (
        table
        for model, table in fitted.items()
        if model.ranking[:3] == method.ranking[:3] and model.regularization == method.regularization
    )
    return next(same, None) if method.pruned else None


def _note_strangers(engine: Engine, plan: Plan) -> None:
    """A few are normal. Many suggest the wrong file, or titles in place of ids."""
    total, *counts = engine.first(plan, "strangers")
    for count, kind in zip(counts, ("a user with no known ratings", "an unknown item id"), strict=True):
        if count > total / 4:
            engine.notify(f"{count:,} of the {total:,} pairs name {kind}, so methods have little to go on there.")


def _tally(engine: Engine, plan: Plan, methods: list[Method], cluster: Cluster | None) -> dict[Method, Predicted]:
    """Count the votes for methods on one axis."""
    started = perf_counter()
    rankings = grouped(methods, lambda method: method.ranking)
    plan = for_methods(plan, methods)
    queries, items = engine.first(plan, "question_size")
    if cluster:
        plan, counter = _on_cluster(cluster, plan, rankings)
    elif min(queries, items if methods[0].axis == "item" else queries) <= HANDFUL:
        plan, counter = _in_one_statement(engine, plan, rankings)
    else:
        plan, counter = _in_blocks(engine, plan, rankings)
    # Blocks overlap in time, so each ranking's share of the wall clock follows from its share of the statements.
    elapsed, counting = perf_counter() - started, sum(counter.seconds.values()) / counter.workers
    shared = max(elapsed - counting, 0) / len(methods)
    return {
        method: Predicted(
            plan.using(tallies=counter.tables[ranking]).setting(methods=group, method=method),
            shared + counter.seconds[ranking] / counter.workers / len(group),
        )
        for ranking, group in rankings.items()
        for method in group
    }


class _Counter:
    """Fills one table of tallies per ranking."""

    def __init__(self, rankings: Rankings, workers: int = 1) -> None:
        self.rankings, self.workers = rankings, workers
        self.tables: dict[Ranking, str] = {}
        self.seconds = dict.fromkeys(rankings, 0.0)

    def plan_for(self, plan: Plan, ranking: Ranking) -> Plan:
        return plan.setting(ranking=ranking, methods=self.rankings[ranking])

    def start(self, engine: Engine, plan: Plan) -> None:
        for ranking, methods in self.rankings.items():
            self.tables[ranking] = engine.create("tallies", plan.setting(methods=methods).query("no_tallies"))

    def count(self, engine: Engine, plan: Plan) -> None:
        for ranking, methods in self.rankings.items():
            started, ranked = perf_counter(), self.plan_for(plan, ranking)
            if ranking.per_dimension:
                dimensions = engine.arrays(ranked.setting(by_dimension=True).query("dimensions"))
                with engine.registered(combine_dimensions(dimensions, len(methods))) as combined:
                    engine.run(statement("insert", self.tables[ranking], statement("everything", combined)))
            else:
                engine.run(statement("insert", self.tables[ranking], ranked.query("tallies")))
            self.seconds[ranking] += perf_counter() - started


def _in_one_statement(engine: Engine, plan: Plan, rankings: Rankings) -> tuple[Plan, _Counter]:
    plan = engine.materialize(plan.setting(voters_only=not any(ranking.keep for ranking in rankings)), "questions")
    if len(rankings) > 1 and "fitted" not in plan.tables:
        plan = engine.materialize(plan, "similarities")
    counter = _Counter(rankings)
    counter.start(engine, plan)
    with engine.showing("Asking neighbors"):
        counter.count(engine, plan)
    return plan, counter


def _in_blocks(engine: Engine, plan: Plan, rankings: Rankings) -> tuple[Plan, _Counter]:
    matrix = Matrix(engine, plan, [method for group in rankings.values() for method in group], takes_votes=True)
    matrix.prepare()
    counter = _Counter(rankings, max(1, min(engine.threads, len(matrix.blocks))))
    counter.start(engine, plan)
    matrix.each_block("Asking neighbors", len(rankings), lambda block_plan: counter.count(engine, block_plan))
    return matrix.release(), counter


def _on_cluster(cluster: Cluster, plan: Plan, rankings: Rankings) -> tuple[Plan, _Counter]:
    plan = cluster.materialize(plan, *([] if "fitted" in plan.tables else ["similarities"]))
    counter = _Counter(rankings)
    for ranking in rankings:
        started = perf_counter()
        counted = cluster.materialize(counter.plan_for(plan, ranking), "weights", "tallies")
        counter.tables[ranking] = cluster.download(counted, "tallies").tables["tallies"]
        counter.seconds[ranking] = perf_counter() - started
    return plan, counter
