"""Work follows the overlaps, and results do not follow the machine."""

import re

import pytest
import samples
from threadpoolctl import threadpool_info, threadpool_limits

import dbrec
from dbrec.engine.duck import Engine
from dbrec.numerics import factorization, inverse

TASTES = """select
    (hash(i) % 1500)::integer as user,
    (hash(i) % 1500 + hash(-i) % (1 + hash(i, 1) % 600))::integer % 700 as item,
    ((hash(i) % 1500 + hash(-i) % 7) % 5 + 1)::integer as rating,
    i as time
"""


def test_separate_pairs_cost_little(tmp_path):
    with dbrec.connect(tmp_path / "pairs.duckdb", memory_limit="1GB") as db:
        db.load(samples.generated("select i as user, i // 2 as item, i % 5 + 1 as rating", 200_000))
        db.fit("cosine")
        assert db.sql("select count(*) from user_similarity").rows == [(200_000,)]


def test_hopeless_work_is_estimated_and_refused(db):
    db.load(samples.generated("select i as user, 1 as item, i % 5 + 1 as rating", 100_000))
    with pytest.raises(dbrec.DbrecError, match=r"(?s)5 billion pairs.*item-based.*--force"):
        db.fit("pearson")


@pytest.mark.parametrize("method", ["up_next", "ease", "item_baseline"])
def test_long_work_is_announced_once(movies, notes, monkeypatch, method):
    monkeypatch.setattr("dbrec.run.blocks.WORK_PER_CORE_SECOND", 1e-3)
    movies.fit(method)
    assert sum("pairs of ratings, which would take about" in note for note in notes) == 1


def test_limits_threads_and_order_change_nothing(tmp_path):
    results = []
    for limit, threads, order in [("4GB", 2, "time"), ("256MB", 2, "hash(time)"), ("256MB", 1, "time desc")]:
        with dbrec.connect(tmp_path / f"{len(results)}.duckdb", memory_limit=limit, threads=threads) as db:
            db.load(samples.generated(TASTES, 160_000).order(order))
            db.fit()
            errors = [row["rmse"] for row in db.evaluate(["cosine", "pearson", "item_centered", "item_baseline"])]
            results.append((errors, [row[:3] for row in db.recommend(all=True).rows]))
    for errors, lists in results[1:]:
        assert errors == pytest.approx(results[0][0], abs=1e-9)
        assert lists == results[0][1]


@pytest.mark.parametrize(
    "method, module, step", [("ease", inverse, "_invert"), ("factors", factorization, "posterior")]
)
def test_one_thread_bounds_blas_too(tmp_path, monkeypatch, method, module, step):
    seen, work = set(), getattr(module, step)

    def watched(*arguments):
        seen.update(pool["num_threads"] for pool in threadpool_info())
        return work(*arguments)

    if not threadpool_info():
        pytest.skip("this numpy has no thread pool")
    monkeypatch.setattr(module, step, watched)
    with threadpool_limits(2), dbrec.connect(tmp_path / "one.duckdb", threads=1) as db:
        db.load(list(samples.ratings()))
        db.predict(1, 2, "factors:rounds=1") if method == "factors" else db.recommend(1, method=method)
    assert seen == {1}


@pytest.mark.parametrize(
    "method, users, items", [("ease", 300, 1100), ("up_next", 300, 1100), ("factors:rounds=1", 24_000, 50)]
)
def test_a_fit_that_cannot_fit_is_refused_at_the_start_with_advice_that_works(tmp_path, caplog, method, users, items):
    path = tmp_path / "tight.duckdb"
    with dbrec.connect(path, memory_limit="128MB") as db:
        select = f"select i % {users} as user, i // 7 % {items} as item, hash(i) % 5 + 1 as rating"
        db.load(samples.generated(select, max(users, 7 * items)))
        with caplog.at_level("DEBUG", "dbrec.sql"), pytest.raises(dbrec.DbrecError, match="does not fit") as refusal:
            db.fit(method)
        assert caplog.messages and not any("create table" in statement for statement in caplog.messages)
        limit, smaller = re.search(r"--memory-limit (\d+MB), or (?:-m (\S+)\.)?", str(refusal.value)).groups()
        if smaller or not method.startswith("factors"):
            assert [row["method"] for row in db.fit(smaller)] == [smaller]
    with dbrec.connect(path, memory_limit=limit) as db:
        assert [row["method"] for row in db.fit(method)] == [method]


def test_long_lists_fit_a_small_limit(tmp_path):
    with dbrec.connect(tmp_path / "long.duckdb", memory_limit="256MB") as db:
        db.load(samples.generated("select i % 400 as user, hash(i) % 900 as item, hash(-i) % 2 + 4 as rating", 40_000))
        db.fit()
        assert len(db.recommend(all=True, n=700)) == 400 * 700


@pytest.mark.parametrize("method", ["pearson", "item_centered"])
def test_a_few_pairs_get_the_answers_that_many_do(db, method):
    db.load(samples.generated(TASTES, 40_000))
    pairs = [(user, user * step % 700) for step in range(1, 40) for user in range(1500)]
    few, many = db.predict(pairs=pairs[:200], methods=method), db.predict(pairs=pairs, methods=method)
    assert sum(row["source"] == "model" for row in few) > 100
    assert list(few) == [pytest.approx(row, abs=1e-9) for row in many[:200]]


def test_pairs_are_summed_in_blocks_with_array_aggregates(db, monkeypatch):
    plans, run = [], Engine.run

    def explaining(engine, query):
        if query.text.startswith("insert") and "overlap_sums as" in query.text:
            plans.append(run(engine, query._replace(text=f"explain (format json) {query.text}")).fetchall()[0][1])
        return run(engine, query)

    monkeypatch.setattr(Engine, "run", explaining)
    db.evaluate("item_centered", train=samples.generated(TASTES, 160_000))
    assert len(plans) > 2
    assert all("PERFECT_HASH_GROUP_BY" in plan for plan in plans)
