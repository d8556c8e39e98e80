"""`tune`, mostly among methods that are quick to fit."""

import itertools

import duckdb
import pytest
import samples

from dbrec import DbrecError
from dbrec.evaluation import search
from dbrec.models.catalog import CATALOG

RATINGS = [row for row in samples.two_tastes() if row[3]]


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(search, "_PREDICTORS", ("baseline",))
    monkeypatch.setattr(search, "_RANKERS", ("ease",))
    monkeypatch.setattr(search, "SEARCH_SPACES", {"baseline": {}, "ease": {}})


def loaded(db, rows, defaults=("global_mean", "popular")):
    db.load(rows, replace=db.exists)
    db.fit(defaults, default=True)
    return db


def defaults(db):
    return {method for (method,) in db.sql("select method from models where is_default").rows}


def trials(notes):
    found = [note for note in notes if note.startswith("Trial")]
    notes.clear()
    return found


def test_the_search_never_sees_the_ratings_that_it_is_tested_on(db, notes, quick, monkeypatch):
    monkeypatch.setattr(search, "usual_models", lambda _: [CATALOG["global_mean"]])
    db.load(RATINGS)
    found = {row["method"]: row["rmse"] for row in db.tune(fit=False, seed=3)}
    before = trials(notes)
    evaluation = db.evaluate(list(found), seed=3, predictions=True)
    assert found == pytest.approx({row["method"]: row["rmse"] for row in evaluation})

    tested = {(row["user_id"], row["item_id"]) for row in evaluation.predictions}
    db.load([(u, i, 6 - r if (u, i) in tested else r, t) for u, i, r, t in RATINGS], replace=True)
    assert db.tune(fit=False, seed=3)[0]["rmse"] > found["global_mean"] + 0.1
    assert trials(notes) == before != []


def test_rankers_are_searched_without_each_users_latest_ratings(db, notes, quick, monkeypatch):
    monkeypatch.setattr(search, "usual_models", lambda _: [CATALOG["popular"]])
    rows = [(*row[:3], row[3].replace(second=row[1])) for row in RATINGS]  # no equal times
    db.load(rows)
    found = {row["method"]: row["ndcg"] for row in db.tune(fit=False)}
    before = trials(notes)
    assert found == pytest.approx({row["method"]: row["ndcg"] for row in db.evaluate(list(found), last=5)})

    histories = [sorted((row for row in rows if row[0] == user), key=lambda row: row[3]) for user in range(1, 49)]
    latest = {row for history in histories if len(history) > 5 for row in history[-5:]}
    db.load([(row[0], row[1] + 100, 5, row[3]) if row in latest else row for row in rows], replace=True)
    assert {row["ndcg"] for row in db.tune(fit=False)} == {0}
    assert trials(notes) == before != []


def test_winners_become_the_defaults_unless_told_not_to(db, quick):
    loaded(db, [row[:3] for row in RATINGS], ["0.5*global_mean + 0.5*user_mean", "popular"])
    before = defaults(db)
    assert {row["method"] for row in db.tune(fit=False) if row["is_default"]} == defaults(db) == before
    assert {row["method"] for row in db.tune() if row["is_default"]} == defaults(db)
    assert "ease" in defaults(db)


def test_a_winner_that_is_worse_on_the_test_is_not_fitted(db, quick, monkeypatch):
    loaded(db, [row[:2] for row in RATINGS], ["ease"])
    monkeypatch.setattr(search, "_search", lambda *_: {CATALOG["ease"]: -0.1, CATALOG["popular"]: -0.9})
    default, winner = db.tune()
    assert (default["goal"], winner["role"]) == ("lists", "winner") and winner["ndcg"] < default["ndcg"]
    assert db.sql("select method from models").rows == [("ease",)]


def test_options_are_searched_though_a_method_without_any_leads():
    losses = {}
    for model in search._candidates(CATALOG["up_next"], losses):
        losses[model] = -0.5 if model.name == "trending" else -0.9 if model.reg == 1000 else -0.1
    assert min(losses, key=losses.get).label == "up_next:reg=1000"


@pytest.mark.parametrize(("deadline", "expected"), [(0, 1), (20, 4)])
def test_the_search_stops_in_time_for_the_test_and_the_fit(db, monkeypatch, deadline, expected):
    """On a clock by which every trial takes 2.5."""
    now, gains = [0], itertools.count(1)
    monkeypatch.setattr(search, "perf_counter", lambda: now[0])
    monkeypatch.setattr(search, "_loss", lambda _: -next(gains))

    def judge(_):
        now[0] += 2.5

    losses = search._search(search.Runner(db._engine), judge, CATALOG["up_next"], deadline + 0.1)
    assert len(losses) == expected


def test_a_trial_that_runs_out_of_memory_is_skipped(db, notes, quick, monkeypatch):
    def with_fits(run, fold, scores, ranks):
        if scores[0].model.name == "ease":
            raise duckdb.OutOfMemoryException
        return fold

    loaded(db, [row[:2] for row in RATINGS], ["popular"])
    monkeypatch.setattr(search, "with_fits", with_fits)
    assert [row["method"] for row in db.tune(fit=False)] == ["popular"]
    assert any(note.startswith("Skipped ease") and "--memory-limit" in note for note in notes)


def test_an_interrupt_changes_nothing(db, quick, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    loaded(db, RATINGS)
    monkeypatch.setattr(search, "score_lists", interrupt)
    with pytest.raises(KeyboardInterrupt):
        db.tune()
    assert defaults(db) == {"global_mean", "popular"}


def test_what_cannot_work_is_refused_before_the_search(db, notes, tmp_path):
    db.load(RATINGS[:3])
    with pytest.raises(DbrecError, match="at least 10 ratings"):
        db.tune()
    db.load(RATINGS, replace=True)
    for minutes in 0, -1, float("nan"), "5":
        with pytest.raises(DbrecError, match="--minutes"):
            db.tune(minutes)
    db.close()
    with duckdb.connect(tmp_path / "ratings.duckdb", read_only=True), pytest.raises(DbrecError):
        db.tune(0.001)
    assert not any("Searching" in note for note in notes)
