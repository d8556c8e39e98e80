"""Computes the rows that a model stores: every user's or item's best neighbors."""

from collections.abc import Sequence

from dbrec.engine.duck import Engine
from dbrec.engine.spark import Cluster
from dbrec.engine.templates import Plan, statement
from dbrec.methods.method import Method
from dbrec.pipeline.asking import best_of, for_methods
from dbrec.pipeline.ease import ease_weights, modelled_items
from dbrec.pipeline.grouping import grouped
from dbrec.pipeline.matrix import Matrix
from dbrec.pipeline.training import with_regularization


def fit_rows(
    engine: Engine, plan: Plan, methods: Sequence[Method], cluster: Cluster | None = None
) -> dict[Method, str]:
    """A working table of ranked neighbors for each method that has any."""
    plan = plan.setting(stored_users=True).swapping(subjects="every_subject")
    tables: dict[Method, str] = {}
    groups = grouped(
        (method for method in methods if method.has_neighbors), lambda method: (method.regularization, method.axis)
    )
    for (regularization, _), group in groups.items():
        regularized = with_regularization(cluster or engine, plan, *regularization)
        tables |= (
            _on_cluster(engine, cluster, regularized, group) if cluster else _in_blocks(engine, regularized, group)
        )
    return tables


def _in_blocks(engine: Engine, plan: Plan, methods: list[Method]) -> dict[Method, str]:
    ranked = [method for method in methods if method.kind == "neighbors"]
    inverted = [method for method in methods if method.kind == "ranker"]
    matrix = Matrix(engine, plan, methods, takes_votes=False)
    if ranked and inverted and not matrix.worth_mirroring:
        # Only a stored triangle can serve both from one join.
        return _in_blocks(engine, plan, ranked) | _in_blocks(engine, plan, inverted)
    tables = {}
    if ranked:
        matrix.prepare()
        tables = {method: engine.create("neighbors", plan.query("no_neighbors")) for method in ranked}

        def rank(block_plan: Plan) -> None:
            for method, table in tables.items():
                engine.run(
                    statement("insert", table, best_of(block_plan, method, method.keep).query("ranked_neighbors"))
                )

        matrix.each_block("Ranking neighbors", len(ranked), rank)
    else:
        matrix.store_triangle(max(modelled_items(plan, method) for method in inverted))
    tables |= {method: ease_weights(engine, matrix.plan, method) for method in inverted}
    matrix.release()
    return tables


def _on_cluster(engine: Engine, cluster: Cluster, plan: Plan, methods: list[Method]) -> dict[Method, str]:
    plan = cluster.materialize(for_methods(plan, methods), "similarities")
    tables = {}
    for method in methods:
        if method.kind == "ranker":
            corner = plan.setting(size=modelled_items(plan, method)).swapping(triangle="upper_corner")
            tables[method] = ease_weights(engine, cluster.download(corner, "triangle"), method)
        else:
            tables[method] = cluster.download(best_of(plan, method, method.keep), "ranked_neighbors").tables[
                "ranked_neighbors"
            ]
    return tables
