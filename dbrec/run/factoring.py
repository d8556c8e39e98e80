"""Carries ratings from DuckDB to dbrec/numerics/factorization.py, and what it learns back into tables."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import numpy as np

from dbrec.engine.duck import Engine
from dbrec.engine.progress import progress_bar
from dbrec.engine.templates import Plan, Tables, statement
from dbrec.numerics.factorization import Factorization, Side, as_seen_by_the_other_side, factorize, solve
from dbrec.numerics.sparse import Array, Batch, Map, batches, padded
from dbrec.result import Result

# Not set by the memory limit: batches end where these do, and must not change with the machine.
_RATINGS_AT_ONCE = 2_000_000


def learn_factors(engine: Engine, plan: Plan, memory: float) -> Tables:
    model, summary = plan.model, plan.summary
    mean, deviation = engine.first(plan, "rating_spread")
    # Counts, like any ratings that are all equal, have nothing to teach.
    width, rounds = (min(model.features, summary.n_users, summary.n_items), model.rounds) if deviation else (1, 0)
    done: list[None] = []
    with (
        _workers(engine, memory) as each,
        progress_bar("Learning factors", lambda: len(done) / (rounds + 1), engine.progress),
    ):
        users, _ = _side(engine, plan, "user", mean, deviation or 1)
        items, id_ranks = _side(engine, plan, "item", mean, deviation or 1)
        start = np.random.default_rng(model.seed).standard_normal((summary.n_items, width), np.float32)[id_ranks]
        learned = factorize(users, items, start, model.k, rounds, each, lambda: done.append(None))
        users.batches = items.batches = []
    return {
        "item_factors": engine.create_from_arrays("item_factors", _item_rows(learned)),
        "priors": engine.create_from("priors", _priors(learned, mean, deviation)),
    }


def solve_tastes(engine: Engine, plan: Plan) -> str:
    """The `tastes` stage for many queries, by the step that training takes."""
    plan = plan.alone().setting(asked_only="targets" in plan.tables and not plan.question.every_item)
    priors = {name: np.array(value) for name, value in _row(engine, plan.tables["priors"]).items()}
    items = engine.arrays(plan.query("item_columns"))
    size, height = len(priors["usual_taste"]), plan.summary.n_items

    def by_item(name: str, width: int) -> Array:
        table = np.zeros((height, width))
        table[items["item_no"]] = np.column_stack([items[f"{name}_{at}"] for at in range(width)])
        return table

    theta = np.hstack([by_item("factors", size - 1), by_item("bias", 1)])
    others, pulls = (
        as_seen_by_the_other_side(theta, by_item("variances", size)),
        padded(by_item("pull", size), dtype=float),
    )
    queries = engine.arrays(plan.query("query_lengths"))
    table = engine.create_from_arrays("tastes", _taste_rows(np.zeros(0, np.int32), np.zeros((0, 2 * size))))
    at_once = min(_RATINGS_AT_ONCE, engine.memory // 400)
    with _workers(engine, 100 * at_once) as each, engine.showing("Solving for users"):
        for first, last in _ranges(queries["n_ratings"], at_once):
            numbers = {"first": int(queries["query_no"][first]), "last": int(queries["query_no"][last])}
            rows = engine.arrays(plan.setting(**numbers).query("history_rows"))
            asked, starts, lengths = np.unique(rows["query_no"], return_index=True, return_counts=True)
            if not len(asked):
                continue
            order = np.argsort(-lengths, kind="stable")
            asked, starts, lengths = asked[order], starts[order], lengths[order]
            moved = np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())
            values = (
                (rows["rating"][moved] - priors["mean"]) / priors["deviation"] if priors["deviation"] else 0.0 * moved
            )
            usual = np.log1p(lengths)[:, None] * priors["length_pull"] + priors["usual_pull"]
            side = Side(list(batches(0, lengths, rows["item_no"][moved], values, height)), lengths)
            solved = solve(side, others, pulls, usual, priors["precision"], float(priors["noise_precision"]), each)
            part = engine.create_from_arrays("some_tastes", _taste_rows(asked, solved))
            engine.run(statement("insert", table, statement("everything", part)))
            engine.drop(part)
    return table


@contextmanager
def _workers(engine: Engine, memory: float) -> Iterator[Map]:
    """Small products run fastest one to a core, and then give the same bits whatever the number of threads."""
    with engine.in_numpy(memory, threads=1), ThreadPoolExecutor(engine.threads) as pool:
        try:
            yield pool.map
        finally:
            pool.shutdown(cancel_futures=True)


def _side(engine: Engine, plan: Plan, axis: str, mean: float, deviation: float) -> tuple[Side, Array]:
    across = "item" if axis == "user" else "user"
    plan = plan.setting(axis=axis, across=across)
    known, found = engine.arrays(plan.query("rating_counts")), list[Batch]()
    counts, width = known["n_ratings"], plan.summary.n_items if axis == "user" else plan.summary.n_users
    for first, last in _ranges(counts, _RATINGS_AT_ONCE):
        rows = engine.arrays(plan.setting(first=first, last=last).query("rating_rows"))
        values = ((rows["rating"] - mean) / deviation).astype(np.float32)
        found += batches(first, counts[first : last + 1], rows["column_no"], values, width)
    return Side(found, counts), known["id_rank"]


def _ranges(counts: Array, most: int) -> Iterator[tuple[int, int]]:
    """The first and last of each run of rows that holds about this many ratings."""
    _, firsts = np.unique((np.cumsum(counts, dtype=np.int64) - counts) // most, return_index=True)
    return zip(firsts.tolist(), [*(firsts[1:] - 1).tolist(), len(counts) - 1][: len(firsts)], strict=True)


def _row(engine: Engine, table: str) -> dict[str, Any]:
    return dict(Result.fetch(engine, statement("everything", table))[0])


def _taste_rows(queries: Array, solved: Array) -> dict[str, Array]:
    order = np.argsort(queries)
    taste, variances = np.hsplit(solved[order], 2)
    return {"query_no": queries[order], "taste": taste, "variances": variances}


def _with_last(rows: Array, value: float) -> Array:
    """In place of its bias, an item's factors end in the 1 that multiplies the user's."""
    changed = np.array(rows)
    changed[..., -1] = value
    return changed


def _item_rows(learned: Factorization) -> dict[str, Array]:
    items = learned.items
    return {
        "item_no": np.arange(len(items.counts), dtype=np.int32),
        "factors": _with_last(items.theta, 1),
        "bias": items.theta[:, -1],
        "variances": _with_last(items.variances, 0),
        "bias_variance": items.variances[:, -1],
        "pull": (learned.pulls @ learned.users.precision).astype(np.float32),
    }


def _priors(learned: Factorization, mean: float, deviation: float) -> dict[str, tuple[str, list[Any]]]:
    users, items = learned.users, learned.items
    usual_item, item_variances = items.weights[-1], np.diag(np.linalg.inv(items.precision))
    values = {
        "mean": mean,
        "deviation": deviation,
        "noise_precision": learned.noise_precision,
        "precision": users.precision,
        "length_pull": users.precision @ users.weights[-2],
        "usual_pull": users.precision @ users.weights[-1],
        "usual_taste": users.weights[-1],
        "taste_variances": np.diag(np.linalg.inv(users.precision)),
        "usual_factors": _with_last(usual_item, 1),
        "usual_bias": usual_item[-1],
        "usual_variances": _with_last(item_variances, 0),
        "bias_variance": item_variances[-1],
    }
    return {name: ("DOUBLE" + "[]" * np.ndim(value), [np.array(value).tolist()]) for name, value in values.items()}
