"""The commands, each in a process of its own."""

import csv
import json

import duckdb
import pytest
import samples


def test_load_reports_what_it_understood(cli, tmp_path):
    samples.write(tmp_path / "my.csv", [(1, 2, "3,5"), (1, 2, 4), (2, 2, 1)], ";", ("User", "Film", "Stars"))
    report = " ".join(cli("load", "my.csv").split())
    for fact in ("semicolons", "rating = Stars", "ratings 2", "scale 1 to 4", "duplicates replaced 1"):
        assert fact in report


@pytest.mark.parametrize(
    "arguments, call",
    [
        (["recommend", 2, "-n", 3, "--genre", "drama"], lambda db: db.recommend(2, 3, genre="Drama")),
        (["recommend", "--rate", "Alien=5", "--rate", "=1+1=2"], lambda db: db.recommend(rate={2: 5, 6: 2})),
        (["recommend", "--all", "-n", 2], lambda db: db.recommend(all=True, n=2)),
        (["predict", 2, 38, "alien", "-m", "all"], lambda db: db.predict(2, [38, 2], "all")),
        (["similar", "The Matrix"], lambda db: db.similar(1)),
        (["neighbors", 2, "-m", "pearson"], lambda db: db.neighbors(2, method="pearson")),
        (["explain", 2, 38, "-m", "cluster"], lambda db: db.explain(2, 38, method="cluster")),
        (["sql", "from recommend(2)"], lambda db: db.recommend(2)),
        (["info", "--threads", 1, "--memory-limit", "256MB"], lambda db: [{**db.info()[0], "file": "ratings.duckdb"}]),
    ],
    ids=lambda value: " ".join(map(str, value)) if isinstance(value, list) else "",
)
def test_commands_equal_the_library(cli, movies, arguments, call):
    assert json.loads(cli(*arguments, "--json")) == [pytest.approx(row) for row in call(movies)]
    assert len(cli(*arguments).splitlines()) > 2


def test_a_slow_query_prints_only_its_rows(cli, movies):
    slow = "set progress_bar_time = 0; select count(distinct hash(i)) > 0 as done from range(3000000) as numbers(i)"
    assert cli("sql", slow, "--csv") == "done\ntrue\n"


def test_predictions_stand_side_by_side(cli, movies):
    header, _, *rows = cli("predict", 2, 38, 39, "-m", "cosine", "-m", "pearson").splitlines()
    assert header.split() == ["item_id", "title", "cosine", "pearson"]
    assert len(rows) == 2 and "Film 38" in rows[0]


def test_one_users_evaluation_shows_titles_and_errors(cli, movies):
    rated = movies.sql("select title from ratings join items using (item_id) where user_id = 2").rows[0][0]
    shown = cli("evaluate", "--user", 2, "--item", rated, "-m", "cosine", "-m", "baseline")
    assert all(word in shown for word in (rated, "actual", "rmse", "best"))


def test_a_fill_is_answered_in_its_own_layout(cli, movies, tmp_path):
    (tmp_path / "ask.txt").write_text("201 1 5\n201 9 0\n201 2 4\n202 1 1\n202 3 0\n201 4 0\n")
    cli("predict", "--fill", "ask.txt", "--round", "--to", "answers.txt")
    expected = movies.predict(fill=tmp_path / "ask.txt", round=True)
    assert [row[:2] for row in expected.rows] == [(201, 9), (202, 3), (201, 4)]
    lines = [f"{row['user_id']} {row['item_id']} {row['prediction']}" for row in expected]
    assert (tmp_path / "answers.txt").read_text().splitlines() == lines


def test_titles_stay_text(cli, movies, tmp_path):
    titles = [title for item, title, _ in samples.TITLES if item in (6, 7, 8)]
    shown = cli("predict", 1, *titles)
    assert all(title in shown for title in titles)
    assert [row["title"] for row in csv.DictReader(cli("predict", 1, 6, 7, 8, "--csv").splitlines())] == [
        "'=1+1",
        *titles[1:],
    ]
    cli("predict", 1, 6, 7, 8, "--to", "out.parquet")
    assert duckdb.read_parquet(str(tmp_path / "out.parquet")).select("title").fetchall() == [(each,) for each in titles]
    assert "\x1b" not in cli("sql", "select chr(27) || '[2J' as title")


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["recommend", 600], "Unknown user '600'. The nearest id is '60'"),
        (["similar", "Aliann"], "Did you mean Alien (1979)"),
        (["recommend", "--rate", "Alien"], 'like "Alien=5"'),
        (["recommend", "--rate", "Alien=50"], "outside the scale"),
        (["info", "--db", "none.duckdb"], "no database at none.duckdb"),
        (["sql", "from nowhere"], "nowhere"),
        (["evaluate", "--to", "out.xls"], ".csv or .json or .parquet"),
        (["fit", "--memory-limit", "lots"], "like 4GB"),
    ],
)
def test_a_failure_is_a_line_or_two(cli, movies, arguments, message):
    said = cli(*arguments, fails=True)
    assert message in said and len(said.splitlines()) <= 2
