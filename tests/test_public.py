"""A public export serves new users, and holds nothing about a stored one."""

from collections import Counter

import duckdb
import pytest
from clients import CLIENTS, answers_from, close_to, rows_of

import dbrec

RATE, TIMES = {1: 5, 2: 2, 9: 4}, {1: "2020-01-31", 9: "2020-01-31 10:00:00+02:00"}
CALLS = [
    f"from recommend_for(map {RATE})",
    f"from recommend_for(map {RATE}, rated_at := map {TIMES}, genre := 'Drama', years := [1960, null], exclude := 11)",
    f"from predict_for(map {RATE}, 3)",
    "from similar_items(1)",
    "from similar_items(41)",
    "from find_items('matrx')",
]


def published(db, path, **options):
    db.export(path, public=True, **options)
    return duckdb.connect(path, read_only=True)


def rare_items(rows):
    counts = Counter(row[1] for row in rows)
    return [item for item in range(1, 42) if counts[item] < 5]


@pytest.fixture(scope="module")
def public_file(taste_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("public")
    (folder / "ratings.duckdb").write_bytes(taste_file.read_bytes())
    with dbrec.connect(folder / "ratings.duckdb") as db:
        db.export(folder / "public.duckdb", public=True)
    return folder / "public.duckdb"


def test_it_gives_the_databases_answers_less_the_rare_items(public_file, tastes, taste_rows):
    rare = rare_items(taste_rows)
    assert len(rare) > 5
    with duckdb.connect(public_file, read_only=True) as file:
        assert rows_of(file, CALLS[0]) == close_to(tastes.recommend(rate=RATE, exclude=rare).rows)
        filtered = tastes.recommend(rate=RATE, rated_at=TIMES, genre="Drama", years="1960-", exclude=[11, *rare])
        assert rows_of(file, CALLS[1]) == close_to(filtered.rows)
        assert rows_of(file, CALLS[2]) == close_to(tastes.sql(CALLS[2]).rows)
        alike = [row[1:] for row in tastes.similar(1, 40).rows if row[1] not in rare]
        assert rows_of(file, "select * exclude (rank) from similar_items(1, 40)") == close_to(alike)
        for item in rare:
            assert rows_of(file, "select distinct source from similar_items(?)", item) == [["genres and year"]]
        assert rows_of(file, "select distinct source from recommend_for(map(?, ?))", rare, [5] * len(rare)) == [
            ["popular"]
        ]


@pytest.mark.parametrize("client", CLIENTS)
def test_other_clients_get_the_same_from_it(public_file, client):
    answers = answers_from(client, public_file, CALLS)
    with duckdb.connect(public_file, read_only=True) as file:
        assert all(answers) and answers == [close_to(rows_of(file, call)) for call in CALLS]


@pytest.mark.parametrize("user", [lambda n: f"Zq7X{n}", lambda n: 0x1122334455667700 + n], ids=["text", "number"])
def test_no_trace_of_a_user_or_a_rare_item(db, tmp_path, taste_rows, user):
    rows = [(user(rater), 2 * item, *rest) for rater, item, *rest in taste_rows] + [(user(1), 3, 5, None)]
    (tmp_path / "Zq7X").mkdir()
    (weight := tmp_path / "Zq7X/mine.sql").write_text("xy / sqrt(xx * yy)")
    db.load([*rows, (user(1), 987654, 5, None)], titles=[(item, f"Film {item}") for item in range(1, 82)])
    db.fit([f"0.5*factors + 0.5*item_baseline:weight={weight}", "up_next"], default=True)
    db.recommend(all=True, into="lists")
    db.evaluate("baseline", save="Zq7X")
    db.sql("create table notes as select 'Zq7X'; comment on column items.title is 'Zq7X'")
    with published(db, path := tmp_path / "public.duckdb") as file:
        assert rows_of(file, "select source from predict_for(map {2: 5, 6: 5, 4: 1}, 10)") == [["model"]]
        assert rows_of(file, "select max(item_id) from items") == [[81]]
        raters = Counter(row[1] for row in rows)
        modelled = rows_of(file, "select item_id, item_no from dbrec_items")
        assert {item for item, _ in modelled} == {item for item in raters if raters[item] >= 5}
        for table, column, kind in rows_of(
            file, "select table_name, column_name, data_type from duckdb_columns() where not internal"
        ):
            values = [
                value
                for (value,) in rows_of(file, f'select distinct "{column}" from {table} order by 1')
                if value is not None
            ]
            assert "user" not in column and column != "rating" and "TIME" not in kind
            if column.endswith("_no"):
                assert set(values) <= {number for _, number in modelled}, (table, column)
            if column.endswith("rank"):  # a gap would show where a rare item was
                assert values == list(range(values[0], values[0] + len(values))), (table, column)
            if column == "overlap":
                assert min(values, default=5) >= 5, table
    for trace in (
        b"Zq7X",
        (0x11223344556677).to_bytes(7, "little"),
        str(user(1))[:12].encode(),
        tmp_path.name.encode(),
    ):
        assert trace not in path.read_bytes()


@pytest.mark.parametrize("defaults", [["item_baseline", "ease"], ["baseline:reg_item=1", "trending"]])
def test_other_defaults(tastes, tmp_path, defaults):
    tastes.fit(defaults, default=True)
    with published(tastes, tmp_path / "public.duckdb", min_raters=1) as file:
        assert [rows_of(file, call) for call in CALLS] == [close_to(tastes.sql(call).rows) for call in CALLS]


@pytest.mark.parametrize("predictor", ["pearson", "slope_one", "factors + user_centered"])
def test_a_predictor_that_reads_ratings_stays_behind(tastes, tmp_path, notes, predictor):
    tastes.fit(predictor, default=True)
    with published(tastes, tmp_path / "public.duckdb", min_raters=1) as file:
        assert "predict_for is not in this public copy" in notes[-1]
        with pytest.raises(duckdb.Error, match="reads users' ratings"):
            rows_of(file, CALLS[2])
        listed = [(row["item_id"], None) for row in tastes.recommend(rate=RATE)]
        assert rows_of(file, f"select item_id, predicted_rating {CALLS[0]}") == close_to(listed)


def test_refusals(tastes, tmp_path):
    path = tmp_path / "public.duckdb"

    def refused(message, call, *arguments, **options):
        with pytest.raises(dbrec.DbrecError, match=message):
            call(*arguments, **options)

    refused("needs --public", tastes.export, path, min_raters=3)
    refused("1 or more", tastes.export, path, public=True, min_raters=0)
    refused("No item has 99 raters", tastes.export, path, public=True, min_raters=99)
    refused("another file", tastes.export, tastes.name, public=True)
    tastes.export(path, public=True)
    refused("is a public export.*Pass --public", tastes.export, path)
    with dbrec.connect(path) as public:
        refused("is a public export", public.recommend, 1)
    tastes.sql("delete from ratings where user_id = 1")
    refused("Run `dbrec fit`", tastes.export, path, public=True)
    tastes.load([(1, 1, 5)], append=True)
    refused("Run `dbrec fit`", tastes.export, path, public=True)
