"""The file on its own: macros through a plain DuckDB connection, and through other clients."""

import re
import shutil

import duckdb
import pytest
import samples
from clients import CLIENTS, answers_from, close_to, rows_of
from reference import PREDICTORS

import dbrec

CALLS = [
    "recommend(2)",
    "recommend('2', n := 3, genre := 'Drama', exclude := [9, 11])",
    "recommend(999)",
    "recommend_for(map {1: 5, 2: 1.5}, n := 4)",
    "recommend(2, genre := ['Drama', 'comedy'], years := [1960, null], among := range(5, 30))",
    "recommend_for(map {1: 5, 2: 4}, years := 1962, rated_at := map {2: date '2020-01-31'})",
    "predict_for(map {1: 5, 2: 1.5}, 38)",
    "explain_prediction(2, 38)",
    "similar_items(1)",
    "similar_items(2, method := 'factors')",
    "similar_users(2, n := 5)",
    "find_items('the matrix')",
    "predict(2, 38)",
    *(f"predict_{method}(2, 38)" for method in PREDICTORS),
]


@pytest.fixture
def file(movie_file, tmp_path):
    renamed = shutil.copy(movie_file, tmp_path / "another name.duckdb")
    with duckdb.connect(renamed, read_only=True) as connection:
        yield connection


def test_the_other_macros_equal_the_library(file, movies):
    same = {
        "recommend(2)": movies.recommend(2),
        "recommend_for(map {1: 5, 2: 1.5})": movies.recommend(rate={1: 5, 2: 1.5}),
        "similar_items(2, method := 'Factors')": movies.similar(2, method="factors"),
        "explain_prediction(2, 38)": movies.explain(2, 38),
        "similar_items(1, n := 4)": movies.similar(1, 4),
        "similar_users(2)": movies.neighbors(2),
    }
    for call, result in same.items():
        assert len(result) > 1
        assert rows_of(file, f"from {call}") == close_to(result.rows), call
    bound = rows_of(file, "from recommend_for(map(?, ?))", [1, 2], [5, 1.5])
    assert bound == close_to(same["recommend_for(map {1: 5, 2: 1.5})"].rows)


@pytest.mark.parametrize("column", ["user_id", "item_id", "n", "item", "rank", "asked.user"])
def test_lateral_calls_answer_each_row(file, column):
    for macro in ("recommend", "similar_users", "similar_items"):
        asked = f"range(1, 9) as asked({column.removeprefix('asked.')})"
        query = f"select * from {asked}, {macro}({column}, n := {column}) order by 1, 2"
        one_by_one = [[n, *row] for n in range(1, 9) for row in rows_of(file, f"from {macro}({n}, n := {n})")]
        assert rows_of(file, query) == close_to(one_by_one)


def test_no_column_of_the_callers_leaks_into_a_macro(file):
    definitions = "select string_agg(macro_definition) from duckdb_functions() where not internal"
    names = set(re.findall(r"[a-z_]\w*", rows_of(file, definitions)[0][0].lower())) - {"asked"}
    columns = ", ".join(f'-7 as "{name}"' for name in sorted(names))
    for call in CALLS:
        lateral = f"select answer.* from (select {columns}, 2 as asked), {call.replace('(2', '(asked')} as answer"
        assert rows_of(file, f"{lateral} order by 1") == close_to(rows_of(file, f"from {call} order by 1")), call


def test_macros_work_in_joins_and_subqueries(file):
    top = [item for (item,) in rows_of(file, "select item_id from recommend(2)")]
    joined = "select item_id from items join recommend(2) using (item_id) order by rank"
    assert rows_of(file, joined) == [[item] for item in top]
    assert rows_of(file, "select count(*) from items where item_id in (select item_id from recommend(2))") == [[10]]
    scalar = "select (select item_id from recommend(user_id, n := 1)) from user_stats where user_id = 2"
    assert rows_of(file, scalar) == [top[:1]]
    own_cte = "with ratings as (select 2 as user_id), items as (select 1) select item_id from recommend(2)"
    assert rows_of(file, own_cte) == [[item] for item in top]
    histories = "select user_id, map(list(item_id), list(rating)) as mine from ratings where user_id < 4 group by 1"
    as_new = f"select user_id, listed.* from ({histories}), recommend_for(mine) as listed order by 1, 2"
    as_stored = (
        "select user_id, listed.* from range(1, 4) as asked(user_id), recommend(user_id) as listed order by 1, 2"
    )
    assert rows_of(file, as_new) == close_to(rows_of(file, as_stored))


def test_attach_needs_use_and_never_reads_the_callers_tables(file, movie_file, db):
    db.load(list(samples.ratings(1)))
    db.fit()
    db.close()
    with duckdb.connect(db.name) as other:
        other.execute(f"attach '{movie_file}' as theirs (read_only)")
        with pytest.raises(duckdb.CatalogException):
            other.execute("from theirs.recommend(2)")
        other.execute("use theirs")
        assert rows_of(other, "from recommend(2)") == close_to(rows_of(file, "from recommend(2)"))
        other.execute(
            "create temp table ratings as select 2::bigint user_id, 1::bigint item_id, 5e0 rating, now() rated_at"
        )
        with pytest.raises(duckdb.Error, match="temporary table named ratings"):
            rows_of(other, "from recommend(2)")


@pytest.mark.parametrize(
    "call, message",
    [
        ("recommend_for(map {1: 9})", "outside the scale"),
        ("recommend_for(map {'Alien': 5})", "not an item id"),
        ("recommend(2, exclude := ['a title'])", "'a title' is not an item id"),
        ("recommend(2, among := [1::varchar, 'Alien'])", "'Alien' is not an item id"),
        ("predict(2, 'Alien')", "not an item id"),
        ("predict_for(map {1: 5}, 'Alien')", "not an item id"),
        ("explain_prediction(2, 'Alien')", "not an item id"),
        ("similar_items('Alien')", "not an item id"),
        ("similar_items(1, method := 'ease')", "'ease' is not a fitted method"),
        ("recommend(2, genre := 'SciFi')", "Unknown genre 'SciFi'"),
        ("recommend_for(map {1: 5}, genre := ['Drama', 'SciFi'])", "Unknown genre 'SciFi'"),
        ("recommend(2, years := [1999, 1990])", "the first and the last"),
        ("recommend(2, years := '1990-1999')", "the first and the last"),
        ("recommend_for(map {1: 5}, rated_at := map {2: '2020-01-31'})", "not among the ratings"),
        ("recommend_for(map {1: 5}, rated_at := map {1: 'last week'})", "last week"),
        ("recommend(2, n := -1)", "n must be"),
        ("range(1, 3) as people(user), recommend(user)", "as in people.user"),
    ],
)
def test_bad_arguments_are_errors(file, call, message):
    with pytest.raises(duckdb.Error, match=message):
        rows_of(file, f"from {call}")


def test_a_clients_default_order_changes_nothing(file):
    queries = [f"from {call}" for call in CALLS if "predict_" not in call] + ["select method from models"]
    usual = [rows_of(file, query) for query in queries]
    file.execute("set default_order = 'desc'; set default_null_order = 'nulls_first'")
    assert [rows_of(file, query) for query in queries] == list(map(close_to, usual))


def test_no_macro_or_view_calls_if(file):
    """DuckDB 2 stores if(a, b, c) as a function that 1.x lacks. Write it with `case`."""
    stored = """
        select function_name, macro_definition from duckdb_functions() where not internal
        union all select view_name, sql from duckdb_views() where not internal
    """
    assert [name for name, text in rows_of(file, stored) if re.search(r'\bif"?\(', text, re.IGNORECASE)] == []


def test_predict_for_equals_the_prediction_for_a_stored_user(file, movies):
    mine = "(select map(list(item_id), list(rating)) from ratings where user_id = 2)"
    for item in (1, 38, 999):
        ((_, *stored),) = movies.predict(2, item).rows
        assert rows_of(file, f"from predict_for({mine}, {item})") == close_to([[None, *stored]])


def test_text_ids_keep_their_zeros(db):
    db.load([("007", "007", 5), ("007", "7", 1), ("7", "007", 4), ("7", "2", 5), ("x", "2", 3)])
    db.fit()
    assert db.sql("select item_id from recommend('007')").rows == [("2",)]
    assert db.sql("select item_id from recommend(7)").rows == [("7",)]
    with pytest.raises(dbrec.DbrecError, match="Quote every one"):
        db.sql("from recommend_for(map {'007': 5, 2: 3})")


def test_everything_public_has_a_comment(movies):
    movies.evaluate("baseline", save="run")
    bare = """
        select table_name from duckdb_tables() where comment is null and database_name = current_database()
        union all select view_name from duckdb_views() where comment is null and not internal
        union all select function_name from duckdb_functions() where comment is null and not internal
        union all select table_name || '.' || column_name from duckdb_columns()
        where comment is null and database_name = current_database() and table_name not like 'dbrec%'
    """
    assert movies.sql(bare).rows == []


@pytest.mark.parametrize("client", CLIENTS)
def test_other_clients_get_the_same_answers(file, tmp_path, client):
    lateral = [call.replace("(2", "(user_no").replace("1: 5", "user_no + 2: 5") for call in CALLS]
    queries = [f"select * from {call}" for call in CALLS]
    queries += [f"select * from range(1, 4) as asked(user_no), {call} order by 1, 2" for call in lateral]
    answers = answers_from(client, tmp_path / "another name.duckdb", queries)
    assert answers == [close_to(rows_of(file, query)) for query in queries]
