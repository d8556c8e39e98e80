"""Work follows the overlaps, and results do not follow the machine."""

import pytest
import samples

import dbrec
from dbrec.engine.duck import Engine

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
