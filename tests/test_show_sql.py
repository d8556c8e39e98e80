"""--show-sql for other questions and files than the contract's."""

import duckdb
import pytest
import samples

import dbrec

METHODS = [
    "item_baseline",
    "pearson_per_dimension",
    "baseline:reg_item=1",
    "slope_one",
    "cosine + user_mean:reg_user=1",
]


def assert_shown_sql_answers(db, methods, **question):
    shown, expected = db.predict(**question, methods=methods, show_sql=True), db.predict(**question, methods=methods)
    assert any(row["source"] == "model" and row["neighbors"] for row in expected)
    db.close()
    with duckdb.connect(db.name, read_only=True) as file:
        found = [row for each in shown for row in file.execute(each["sql"]).fetchall()]
    assert found == [pytest.approx(row) for row in expected.rows]
    assert [line for each in shown for line in each["sql"].splitlines() if len(line) > 140] == []


@pytest.mark.parametrize(
    "question",
    [
        {"user": 2, "items": [38, 39], "round": True},
        {"pairs": [(user, item) for user in (2, 3, 999) for item in range(20, 45)]},
        {"fill": [(1, 1, 5), (1, 3, 2), (1, 4, 4), (1, 2, 0), (2, 5, 0)]},
    ],
    ids=["user", "pairs", "fill"],
)
def test_every_kind_of_question_is_shown(movies, question):
    assert_shown_sql_answers(movies, METHODS, **question)


def test_a_fill_that_reveals_nothing_is_shown(movies):
    (shown,) = movies.predict(fill=[(1, 2, 0)], methods="item_mean", show_sql=True)
    assert movies.sql(shown["sql"]).rows == movies.predict(fill=[(1, 2, 0)], methods="item_mean").rows


def test_inserted_ratings_count(movies):
    movies.sql("insert into ratings (user_id, item_id, rating) from (values (2, 39, 1), (70, 38, 5), (70, 39, 2))")
    assert_shown_sql_answers(movies, ["item_baseline", "pearson"], user=2, items=[38])
    movies.fit("factors")
    assert_shown_sql_answers(movies, "pearson + factors", user=2, items=[38])


def test_a_line_break_in_an_id_changes_nothing(db):
    db.load([(f"u\n  {user}", f"it's\r\n-- {item}", rating) for user, item, rating in samples.ratings(2, density=0.6)])
    assert_shown_sql_answers(
        db, ["pearson", "item_baseline"], user="u\n  2", items=[f"it's\r\n-- {n}" for n in (20, 23)]
    )


def test_pearson_with_iuf_takes_at_most_120_lines(movies):
    (shown,) = movies.predict(2, 38, "pearson_iuf", show_sql=True)
    assert "Pearson correlation" in shown["sql"]
    assert sum(not line.startswith("--") for line in shown["sql"].splitlines()) <= 120


def test_factors_must_be_fitted_first(db):
    db.load(list(samples.ratings()))
    with pytest.raises(dbrec.DbrecError, match='dbrec fit -m "factors"'):
        db.predict(1, 2, "factors", show_sql=True)
