"""`factors`, against a plain numpy reference that reads the stored tables."""

import shutil

import numpy as np
import pytest
import reference
import samples

import dbrec

ROWS = samples.tastes()
HISTORIES = {user: {item: r for each, item, r in ROWS if each == user} for user in range(1, 151)}
PAIRS = [(user, item) for user in range(1, 151, 7) for item in (1, 30, 60, 999) if item not in HISTORIES[user]]
UNRATED = [item for item in range(1, 61) if item not in HISTORIES[1]]


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    with dbrec.connect(tmp_path_factory.mktemp("factors") / "tastes.duckdb") as db:
        db.load(list(ROWS))
        db.fit("factors")
        yield db


@pytest.fixture(scope="module")
def naive(fitted):
    items = fitted.sql("select item_id, f.* from dbrec_model_factors_item_factors f join dbrec_items using (item_no)")
    return reference.Factors(list(items), fitted.sql("from dbrec_model_factors_priors")[0], (1, 5))


@pytest.fixture
def copy(fitted, db):
    shutil.copy(fitted.name, db.name)
    return db


def intervals(result):
    return np.array([(row["prediction"], row["low"], row["high"]) for row in result])


def as_map(history):
    return f"map({list(history)}, {list(history.values())})"


def test_numpy_solves_for_many_users_as_the_reference_does(fitted, naive, caplog):
    pairs = [*PAIRS, (999, 1), (999, 999)]
    with caplog.at_level("DEBUG", "dbrec.sql"):
        found = intervals(fitted.predict(pairs=pairs))
    assert not any("list_reduce" in statement for statement in caplog.messages)
    assert found == pytest.approx(np.array([naive.predict(HISTORIES.get(user, {}), item) for user, item in pairs]))


@pytest.mark.parametrize("user", [1, 999])
def test_sql_solves_for_one_user_as_the_reference_does(fitted, naive, caplog, user):
    with caplog.at_level("DEBUG", "dbrec.sql"):
        result = fitted.predict(user, [*UNRATED, 999])
    assert any("list_reduce" in statement for statement in caplog.messages)
    expected = [naive.predict(HISTORIES.get(user, {}), item) for item in [*UNRATED, 999]]
    assert intervals(result) == pytest.approx(np.array(expected), abs=1e-6)
    assert [row["source"] for row in result] == ["model" if user == 1 else "fallback"] * len(UNRATED) + ["fallback"]


def test_someone_new_gets_what_a_stored_user_with_their_history_does(fitted):
    item, history = UNRATED[0], {**HISTORIES[1], 999: 5.0}  # an unknown item counts for nothing
    stored = intervals(fitted.sql(f"from predict(1, {item})"))
    assert intervals(fitted.sql(f"from predict_for({as_map(history)}, {item})")) == pytest.approx(stored)
    fill = [(1, item, 0), *((1, *rated) for rated in history.items())]
    assert intervals(fitted.predict(fill=fill)) == pytest.approx(stored)


def test_a_new_rating_counts_without_a_refit(copy, naive):
    # A new item and a busy new user shift every internal number.
    added = [(1, UNRATED[0], 1), (1, 777, 5), *((500, item, 5) for item in range(20, 61))]
    copy.sql(f"insert into ratings (user_id, item_id, rating) values {', '.join(map(str, added))}")
    expected = np.array([naive.predict({**HISTORIES[1], UNRATED[0]: 1}, UNRATED[1])])
    assert expected != pytest.approx(np.array([naive.predict(HISTORIES[1], UNRATED[1])]), abs=1e-3)
    asked = (1, UNRATED[1])
    for result in (copy.predict(*asked), copy.predict(pairs=[asked]), copy.sql(f"from predict{asked}")):
        assert intervals(result) == pytest.approx(expected, abs=1e-6)


def test_each_rating_contributes_what_the_reference_says(fitted, naive):
    parts = {row["neighbor_id"]: row["contribution"] for row in fitted.explain(1, UNRATED[0])}
    assert parts == pytest.approx(naive.contributions(HISTORIES[1], UNRATED[0]), abs=1e-6)
    assert [abs(part) for part in parts.values()] == sorted(map(abs, parts.values()), reverse=True)


def test_similar_items_and_users_are_near_in_their_factors(fitted, naive):
    steps = {user: naive.step(history) for user, history in HISTORIES.items()}
    users = {user: (taste, 1 / np.diag(matrix)) for user, (taste, matrix) in steps.items()}
    items = {item: (row["factors"], row["variances"]) for item, row in naive.items.items()}
    for result, vectors in [
        (fitted.neighbors(3, 5, method="factors"), users),
        (fitted.similar(3, 5, method="factors"), items),
        (fitted.sql("from similar_items(3, n := 5, method := 'factors')"), items),
    ]:
        found = [(row.get("user_id") or row["item_id"], row["similarity"]) for row in result]
        assert found == [pytest.approx(pair, abs=1e-6) for pair in naive.nearest(vectors, 3)[:5]]


def test_the_seed_alone_decides_a_fit(fitted, db):
    db.load(sorted(ROWS, key=hash))
    expected = intervals(fitted.predict(pairs=PAIRS))
    same, other = (intervals(db.predict(pairs=PAIRS, methods=f"factors:seed={seed}")) for seed in (0, 1))
    assert same == pytest.approx(expected, abs=1e-12)
    assert 1e-4 < np.abs(other - expected).mean() < 0.1


def test_it_finds_tastes_that_biases_cannot_and_knows_how_sure_it_is(db):
    train, test = [row for at, row in enumerate(ROWS) if at % 5], ROWS[::5]
    db.load(train)
    baseline, factors = db.evaluate(["baseline", "factors"], test=list(test))
    assert factors["rmse"] < 0.7 * baseline["rmse"]
    _, low, high = intervals(db.predict(pairs=[row[:2] for row in test], methods="factors")).T
    actual = np.array([rating for *_, rating in test])
    assert np.mean((low <= actual) & (actual <= high)) == pytest.approx(0.8, abs=0.05)


def test_leaving_one_out_learns_nothing_from_that_user(fitted, db):
    db.load([row for row in ROWS if row[0] != 1])
    history = HISTORIES[1]
    fill = [(asked, item, 0 if item == asked else rating) for asked in history for item, rating in history.items()]
    expected = {row["item_id"]: row["prediction"] for row in db.predict(fill=fill, methods="factors")}
    found = {row["item_id"]: row["prediction"] for row in fitted.evaluate("factors", user=1).predictions}
    assert found == pytest.approx(expected)


@pytest.mark.parametrize("protocol", [{"holdout": 0.2}, {"test": list(ROWS[::5])}], ids=["holdout", "test"])
def test_an_evaluation_never_reads_the_stored_fit(fitted, db, protocol):
    (stored,), (unfitted,) = (
        fitted.evaluate("factors", **protocol),
        db.evaluate("factors", train=list(ROWS), **protocol),
    )
    assert stored["rmse"] == pytest.approx(unfitted["rmse"])


def test_the_default_follows_what_is_fitted_and_chosen(db):
    def defaults():
        info, (predicted,) = db.info()[0], db.predict(1, 2)
        assert predicted["method"] == info["default_predictor"]
        named = [info["default_predictor"], info["default_ranker"]]
        if info["models"]:
            assert db.sql("from predict(1, 2)")[0]["method"] == named[0]
            assert {row["method"] for row in db.sql("from models where is_default")} == set(named)
        return named

    db.load(list(samples.ratings()))
    assert defaults() == ["item_baseline", "up_next"]
    db.fit()
    assert defaults() == ["factors", "up_next"]
    db.fit("cosine")
    assert defaults() == ["factors", "up_next"]
    db.fit(["pearson:k=3", "ease"], default=True)
    assert defaults() == ["pearson:k=3", "ease"]
    db.load([(1, 99, 4)], append=True)
    db.fit()
    assert defaults() == ["pearson:k=3", "ease"]
