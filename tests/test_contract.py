"""What every model promises. The cases come from the catalog, so a new model is covered as soon as it is listed."""

import json
import math
import shutil
from contextlib import chdir

import duckdb
import pytest
import samples

import dbrec
from dbrec.models.catalog import CATALOG
from dbrec.models.model import Predictor

BLEND, OWN = "2*factors + 1*pearson:k=5 + 1*item_mean", "item_centered:weight=mine.sql"
PREDICTORS = [*(name for name, model in CATALOG.items() if isinstance(model, Predictor)), BLEND, OWN]
RANKERS = [name for name in CATALOG if name not in PREDICTORS]
ROWS = samples.ratings(seed=11, users=30, items=24, density=0.5)
RATED = {(user, item): rating for user, item, rating in ROWS}
UNRATED = [item for item in range(1, 25) if (2, item) not in RATED]
STRANGERS = [(999, 1), (2, 999), (999, 999)]
PAIRS = [(2, UNRATED[0]), ROWS[0][:2], (7, 3), (15, 20), *STRANGERS]
DEGENERATE = {
    "one rating": [(1, 1, 3)],
    "all alike": [(user, item, 4) for user in range(1, 4) for item in range(1, 5) if user != item],
    "one user": [(1, item, item) for item in range(1, 5)],
    "one item": [(user, 1, user) for user in range(1, 5)],
    "nothing shared": [(user, user, user) for user in range(1, 5)],
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("contract")
    (folder / "mine.sql").write_text("xy / sqrt(xx * yy) * least(overlap, 5) / 5")
    with chdir(folder):
        yield folder


@pytest.fixture(scope="module")
def library(folder):
    """A file with a fit of all that needs one, which no test may change."""
    with dbrec.connect(folder / "all.duckdb") as db:
        db.load(list(ROWS), titles=samples.TITLES[:24])
        db.fit([*(name for name, model in CATALOG.items() if model.needs_fit or model.pruned), BLEND])
        yield db


@pytest.fixture(scope="module")
def client(library, folder):
    with duckdb.connect(shutil.copy(library.name, folder / "client.duckdb"), read_only=True) as connection:
        yield connection


@pytest.fixture(scope="module")
def answers(library):
    return by_method(library.predict(pairs=PAIRS, methods=PREDICTORS))


def by_method(result):
    found = {}
    for row in result:
        found.setdefault(row["method"], []).append(row)
    assert list(found) == PREDICTORS
    return found


def ask(connection, query, *values):
    cursor = connection.execute(query, values)
    return [dict(zip((name for name, *_ in cursor.description), row, strict=True)) for row in cursor.fetchall()]


def as_default(library, method, folder, query):
    """Ask a plain connection, of a copy in which the method is the default."""
    with dbrec.connect(shutil.copy(library.name, folder / "copy.duckdb")) as db:
        db.fit(method, default=True)
    with duckdb.connect(db.name, read_only=True) as connection:
        return ask(connection, query)


def assert_same(found, expected):
    """Beside a method with intervals the others have them too, empty."""
    found, expected = ([{k: v for k, v in row.items() if v is not None} for row in rows] for rows in (found, expected))
    assert expected and found == [pytest.approx(row, abs=1e-6) for row in expected]


@pytest.mark.parametrize("rows", DEGENERATE.values(), ids=DEGENERATE)
def test_degenerate_ratings_get_answers_within_the_scale(db, folder, rows):
    db.load(rows)
    low, high = db.sql("select min(rating), max(rating) from ratings").rows[0]
    pairs = samples.all_pairs(rows) + STRANGERS
    for method, found in by_method(db.predict(pairs=pairs, methods=PREDICTORS)).items():
        assert len(found) == len(pairs), method
        assert all(low <= row["prediction"] <= high for row in found), method
    items = {item for _, item, _ in rows}
    for method in RANKERS:
        listed = db.recommend(1, method=method)
        assert {row["item_id"] for row in listed} == items - {item for user, item, _ in rows if user == 1}, method
        assert all(math.isfinite(row["score"] or 0) and low <= row["predicted_rating"] <= high for row in listed)


@pytest.mark.parametrize("method", PREDICTORS)
def test_a_known_rating_is_returned_and_a_stranger_gets_an_answer(answers, method):
    assert [(row["user_id"], row["item_id"]) for row in answers[method]] == PAIRS
    unrated, rated, *_, stranger = answers[method]
    assert unrated["source"] == "model"
    assert (rated["prediction"], rated["source"]) == (ROWS[0][2], "rated")
    assert all(1 <= row["prediction"] <= 5 for row in answers[method])
    assert stranger["prediction"] == pytest.approx(sum(RATED.values()) / len(RATED), abs=0.5)
    assert stranger["neighbors"] == 0


@pytest.mark.parametrize("method", RANKERS)
def test_a_stranger_gets_a_full_list_with_no_reasons(library, method):
    listed = library.recommend(999, 5, method=method)
    assert len({row["item_id"] for row in listed}) == 5
    assert {row["because"] for row in listed} == {None}


def test_the_command_predicts_what_the_library_does(cli, library, answers, tmp_path):
    shutil.copy("mine.sql", tmp_path)
    asked = samples.write(tmp_path / "pairs.csv", PAIRS, ",", ("user", "item"))
    methods = [word for method in PREDICTORS for word in ("-m", method)]
    printed = json.loads(cli("predict", "--pairs", asked, *methods, "--json", "--db", library.name))
    assert_same(printed, [row for rows in answers.values() for row in rows])


@pytest.mark.parametrize("method", PREDICTORS)
def test_the_macro_predicts_what_the_library_does(library, client, answers, tmp_path, method):
    values = ", ".join(str((at, *pair)) for at, pair in enumerate(PAIRS))
    query = (
        f"select answer.* from (values {values}) as asked(n, user_id, item_id), %s(user_id, item_id) answer order by n"
    )
    if method == OWN:
        assert_same(as_default(library, method, tmp_path, query % "predict"), answers[method])
    else:
        macro = f"predict_{'blend' if method == BLEND else method}"
        assert_same(ask(client, query % macro), answers[method])
        assert_same(ask(client, f"from {macro}(?, ?)", *PAIRS[0]), answers[method][:1])


@pytest.mark.parametrize("method", RANKERS)
def test_command_library_and_macro_give_the_same_list(cli, library, tmp_path, method):
    listed = library.recommend(2, 5, method=method)
    assert len(listed) == 5 and {row["item_id"] for row in listed} <= set(UNRATED)
    assert_same(json.loads(cli("recommend", 2, "-n", 5, "-m", method, "--json", "--db", library.name)), listed)
    assert_same(as_default(library, method, tmp_path, "from recommend(2, n := 5)"), listed)


def test_the_number_of_threads_changes_nothing(folder, tmp_path, tiny_blocks):
    rows, results = samples.ratings(users=12, items=12, density=0.7), []
    for threads in (1, 2):
        with dbrec.connect(tmp_path / f"{threads}.duckdb", threads=threads) as db:
            db.load(list(rows))
            predictions = db.predict(pairs=samples.all_pairs(rows), methods=PREDICTORS)
            results.append([*predictions, *(row for name in RANKERS for row in db.recommend(all=True, method=name))])
    assert results[0] == [pytest.approx(row, abs=1e-9) for row in results[1]]


@pytest.mark.parametrize("method", PREDICTORS)
def test_base_and_contributions_make_the_prediction(library, answers, method):
    parts, expected = library.explain(*PAIRS[0], method=method), answers[method][0]["prediction"]
    assert 1 < expected < 5, "a clamped prediction would hide a wrong sum"
    assert parts[0]["base"] + sum(row["contribution"] for row in parts) == pytest.approx(expected)
    assert parts[0]["prediction"] == pytest.approx(expected)


@pytest.mark.parametrize("method", [name for name in RANKERS if CATALOG[name].has_reasons])
def test_contributions_make_the_score_and_the_largest_is_the_reason(library, method):
    contested = 0
    for row in library.recommend(1, 3, method=method):
        parts = sorted(library.explain(1, row["item_id"], method=method), key=lambda part: -part["contribution"])
        assert sum(part["contribution"] for part in parts) == pytest.approx(row["score"])
        if parts[0]["rating"] >= 4:  # a model may decline to name what was not liked
            assert row["because"] == parts[0]["title"]
            contested += any(part["contribution"] > 0 and part["rating"] >= 4 for part in parts[1:])
    assert contested


@pytest.mark.parametrize("method", PREDICTORS)
def test_the_shown_sql_is_a_lesson_that_gives_the_answer(library, client, answers, method):
    (shown,) = library.predict(*PAIRS[0], method, show_sql=True)
    assert_same(ask(client, shown["sql"]), answers[method][:1])
    lines = shown["sql"].splitlines()
    steps = [at for at, line in enumerate(lines) if line.endswith(" as (") or line.startswith("select")]
    assert len(steps) > 5 and steps == [at + 1 for at, line in enumerate(lines) if line.startswith("-- ")]
    assert [line for line in lines if len(line) > 140 or line != line.rstrip()] == []
