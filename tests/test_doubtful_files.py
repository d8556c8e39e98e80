"""Files that are easy to misread, or odd but ordinary. Each loads right, or stops with advice that works."""

import json
import re
import shlex
import sqlite3
import zipfile
from contextlib import closing

import duckdb
import pytest
import samples

import dbrec
from dbrec.reading import quotes, text

REVIEWS = "user,item,rating,review\n"


@pytest.fixture
def load(db, tmp_path):
    def run(contents, name="in.csv", **options):
        (tmp_path / name).write_text(contents, encoding="utf-8")
        return db.load(tmp_path / name, replace=True, **options)[0]

    return run


def refusal(call, *arguments, **options):
    with pytest.raises(dbrec.DbrecError) as caught:
        call(*arguments, **options)
    return str(caught.value)


@pytest.mark.parametrize("separator", ",\t;")
def test_stray_quotes_swallow_no_rows(db, load, separator):
    contents = (REVIEWS + '1,1,5,ok\n1,2,4,"Great fun\n2,3,1,the 12"\n2,4,3,ok\n').replace(",", separator)
    assert re.search("line 3: a quote opens.*--no-multiline", refusal(load, contents, skip_bad=True), re.DOTALL)
    assert load(contents, multiline=False)["ratings"] == 4
    assert load(contents, multiline=True)["ratings"] == 3


@pytest.mark.parametrize(
    "review", ['"Great" fun', '"never closed', 'a 12" disc', '"two\nlines, 2"', '"a \\"b\\""', '"']
)
@pytest.mark.parametrize("separator", ",\t")
def test_quotes_in_a_review_are_harmless(db, load, review, separator):
    contents = f'{REVIEWS}1,1,5,{review}\n1,2,4,fine\n2,2,3,"ok"\n'.replace(",", separator)
    load(contents)
    assert samples.stored(db) == [(1, 1, 5), (1, 2, 4), (2, 2, 3)]
    line = contents.count("\n") + 1
    assert f"line {line}: the rating 'x'" in refusal(load, contents + separator.join("33x"))


def test_a_quoted_cell_may_cross_chunks(db, load, monkeypatch):
    monkeypatch.setattr(text, "_CHUNK_BYTES", 64)
    monkeypatch.setattr(quotes, "LONGEST_LINE", 100)
    reviews = ['"one\ntwo ""2""\nthree"', '"Great" fun', "ok", '"a,b"']
    assert load(REVIEWS + "".join(f"{at},1,4,{reviews[at % 4]}\n" for at in range(300)))["ratings"] == 300


def test_backslashes_may_escape_quotes(db, load):
    load('"1";"0001";"5"\n"2";"\\"0002\\"";"3"\n"2";"a\\";b";"4"\n"3";"c:\\";"4"\n')
    assert samples.stored(db) == [(1, "0001", 5), (2, '"0002"', 3), (2, 'a";b', 4), (3, "c:\\", 4)]


def test_a_stray_quote_swallows_no_titles(db, tmp_path):
    titles = samples.write(tmp_path / "t.tsv", [(1, '"Up'), (2, "Heat"), (3, '"Weird" Al')], header=("id", "title"))
    db.load([(1, 1, 5)], titles=titles)
    assert db.sql("select title from items order by item_id").rows == [('"Up',), ("Heat",), ('"Weird" Al',)]


def test_rows_without_a_title_are_counted(db, notes):
    db.load([(1, 1, 5)], titles=[(1, "Up"), (2, None), (None, "Heat")])
    assert "Left out 2 row(s)" in notes[-1]


def test_every_file_of_ratings_brings_its_titles(db):
    db.load(*([{"user": 1, "item": item, "rating": 4, "title": title}] for item, title in [(1, "Up"), (2, "Heat")]))
    assert db.sql("select title from items order by item_id").rows == [("Up",), ("Heat",)]


def test_the_report_adds_up(db, load, tmp_path):
    load("1,1,5\n9,9,1\n")
    (tmp_path / "more.csv").write_text(
        REVIEWS + "1,1,4,\n2,1,3,\n2,1,2,\n\n,,,note\n3,1,?,\n4,1,x,\n5,1,3,a,b\n6,1,77,\n"
    )
    (report,) = db.load(tmp_path / "more.csv", append=True, missing="?", skip_bad=True)
    parts = ("ratings_before", "rows_read", "ratings", "duplicates_replaced", "unrated_skipped", "bad_rows_skipped")
    assert [report[part] for part in parts] == [2, 8, 3, 2, 2, 3]


@pytest.mark.parametrize("suffix", ["parquet", "csv", "json"])
@pytest.mark.parametrize("name", ["r[1]", "r?", "*", "~r"])
def test_a_file_name_is_no_pattern(db, tmp_path, monkeypatch, name, suffix):
    monkeypatch.chdir(tmp_path)
    for user, each in enumerate([name, "r1"]):
        duckdb.execute(f"copy (select {user} as user, 7 as item, 5 as rating) to 'new.{suffix}'")
        (tmp_path / f"new.{suffix}").rename(f"{each}.{suffix}")
    db.load(f"{name}.{suffix}")
    assert samples.stored(db) == [(0, 7, 5)]


@pytest.mark.parametrize("index", [False, True])
def test_a_header_of_numbers_is_no_rating(db, load, index):
    lines = zip(["", 0, 1, 2], ["0,1,2", "10,7,5", "11,7,4", "11,8,3"], strict=True)
    contents = "".join(f"{at}," * index + f"{line}\n" for at, line in lines)
    assert "--columns 0,1,2" in refusal(load, contents)
    load(contents, columns="0,1,2")
    assert samples.stored(db) == [(10, 7, 5), (11, 7, 4), (11, 8, 3)]


@pytest.mark.parametrize("ids, columns", [(False, "-"), (True, "user,-")])
def test_a_column_of_counts_is_no_item(db, load, ids, columns):
    rows = [[-2.5, 99, 3.25, 99, 1, *[99] * 20], [1.5, 2, 99, 99, -4, *[99] * 20], [99, 99, 99, 7, 99, *[99] * 19, 2]]
    lines = [[f"u{at}"] * ids + [25 - row.count(99), *row] for at, row in enumerate(rows)]
    contents = "".join(",".join(map(str, line)) + "\n" for line in lines)
    message = refusal(load, contents, missing=99)
    assert f"Column {1 + ids} " in message and message.endswith(f"--format matrix --columns={columns}")
    report = load(contents, missing=99, format="matrix", columns=columns)
    assert (report["ratings"], report["scale"], samples.stored(db)[0][1:]) == (8, "-4 to 7", (1, -2.5))


@pytest.mark.parametrize("marker", [-1, 9, 99])
def test_a_marker_for_unrated_is_no_rating(db, marker):
    rows = [(at, 1, rating) for at, rating in enumerate([1, 2, 3, 4, 5, *[marker] * 6])]
    assert re.search(f"--missing {marker} .*--scale", refusal(db.load, rows))
    assert db.load(rows, missing=marker)[0]["unrated_skipped"] == 6


def test_thumbs_down_are_ratings(db):
    assert db.load([(1, 1, -1), (1, 2, 1), (2, 1, 0)])[0]["scale"] == "-1 to 1"


def test_items_in_the_first_column_get_a_remark(load, notes):
    contents = "".join(f"B{at % 2},A{at}X,{1 + at % 5}\n" for at in range(30))
    load(contents)
    assert "--columns item,user,rating" in notes.pop()
    assert load(contents, columns="item,user,rating")["users"] == 30
    assert not any("--columns" in note for note in notes)


def test_ids_with_colons_are_no_per_user_file(db, load):
    load("user:1,10,4\nuser:2,10,3\nuser:3,11,5\n")
    assert samples.stored(db)[0] == ("user:1", 10, 4)


def test_a_per_user_file_without_its_user_is_named(db, tmp_path):
    (tmp_path / "users").mkdir()
    (tmp_path / "users/user_1.txt").write_text("\n7\n0000001:4\n\n0000002:5\n")
    (tmp_path / "users/user_2.txt").write_text("0000001:4\n0000002:5\n")
    assert "user_2.txt, line 1: the user is missing" in refusal(db.load, tmp_path / "users")


def test_a_json_array_may_be_one_long_line(load):
    rows = [{"user_id": at, "item_id": at % 9, "rating": 1 + at % 5} for at in range(100_000)]
    assert load(json.dumps(rows))["ratings"] == 100_000


@pytest.mark.parametrize("header", ["", "user,item,rating\n"])
def test_parts_may_be_empty(db, tmp_path, header):
    (tmp_path / "out").mkdir()
    for name, rows in {"part-00000": "", "part-00001": "1,1,5.0\n2,1,3.0\n", "part-00002": "", "_SUCCESS": ""}.items():
        (tmp_path / "out" / name).write_text(header + rows)
    assert db.load(tmp_path / "out")[0]["ratings"] == 2


@pytest.mark.parametrize("options", ["format parquet", "format csv", "format csv, header false", "format json"])
@pytest.mark.parametrize("by, pattern", [("userId", ""), ("movieId", "*/*")])
def test_partitions_take_a_column_from_their_folders(db, tmp_path, options, by, pattern):
    rows = "values (1, 'a/b', 5), (1, 'c', 4), (2, 'c', 3)"
    duckdb.execute(
        f"copy (from ({rows}) t(userId, movieId, rating)) to '{tmp_path}/out' ({options}, partition_by ({by}))"
    )
    db.load(tmp_path / "out" / pattern)
    assert samples.stored(db) == [(1, "a/b", 5), (1, "c", 4), (2, "c", 3)]


def test_a_column_that_was_not_named_cannot_stop_the_load(load):
    contents = "userid,itemid,rating,Time\n1,1,5,NA\n1,2,3,Weekday\n2,1,4,Weekend\n"
    report = load(contents, columns="userid,itemid,rating")
    assert (report["ratings"], report["ignored_columns"]) == (3, "Time")
    assert "Weekday" in refusal(load, contents, columns="userid,itemid,rating,Time")


@pytest.mark.parametrize("heading, cell", [("", ""), ("Email Address,", "x@example.org,")])
def test_a_survey_form_is_a_matrix(db, load, heading, cell):
    rows = "".join(f"1/5/2024 10:00:00,{cell}{row}\n" for row in ["Ann,5,4,", "Bo,1,,2", "Cy,3,3,3"])
    assert load(f"Timestamp,{heading}Your name,Film A,Film B,Film C\n{rows}")["ratings"] == 7
    assert samples.stored(db)[2:4] == [("Bo", "Film A", 1), ("Bo", "Film C", 2)]


def test_unknown_headings_get_the_exact_option(load):
    contents = "User_Id,Place Id,Place_Ratings\n1,7,3\n2,7,5\n"
    advice = re.search(r"--columns ('.*?')", refusal(load, contents))
    assert load(contents, columns=shlex.split(advice[1])[0])["ratings"] == 2


def test_a_file_inside_a_zip_can_be_named(db, tmp_path):
    with zipfile.ZipFile(tmp_path / "set.zip", "w") as archive:
        archive.writestr("set/books.csv", "1,1,5\n")
        archive.writestr("set/music.csv", "2,2,4\n")
    advice = re.search(r"such as (.*), or a glob", refusal(db.load, tmp_path / "set.zip"))
    assert db.load(advice[1])[0]["source"] == str(tmp_path / "set.zip/set/books.csv")
    assert db.load(tmp_path / "set.zip/*/*.csv", replace=True)[0]["ratings"] == 2


def test_sqlite_and_repeated_labels_are_named(db, load, tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as shop:
        shop.execute("create table ratings (a)")
    assert "SQLite" in refusal(db.load, tmp_path / "shop.db")
    assert "'Heat'" in refusal(load, "user,Up,Heat,Jaws,Heat,Big\nann,1,,2,3,4\nbob,2,3,,4,5\n")


def test_another_database_has_its_own_names(db, tmp_path):
    with duckdb.connect(shop := tmp_path / "shop.duckdb") as other:
        other.execute("""create schema sales; create table sales.reviews as select 1 as user, 7 as item, 5 as stars;
            create table sales.catalog as select 7 as id, 'Up' as name;
            create table odd as select 'Heat' as label, 3 as price, 7 as sku""")
    db.load(shop, table="sales.reviews", titles=shop)
    assert db.sql("select title from ratings join items using (item_id)").rows == [("Up",)]
    assert "--titles-columns" in refusal(db.load, titles=shop, titles_table="odd")
    for options in ({"titles_table": "odd", "titles_columns": "sku,label"}, {"table": "odd", "columns": "sku,label"}):
        db.load(titles=shop, **options)
        assert db.sql("select title from items").rows == [("Heat",)]


@pytest.mark.parametrize("source", ["app*.duckdb", "."])
def test_a_pattern_of_serving_copies_is_the_same_as_their_names(db, tmp_path, source):
    db.load([(7, 1, 5), (8, 1, 2), (8, 2, 3)])
    db.fit("baseline")
    (tmp_path / "copies").mkdir()
    db.export(copy := tmp_path / "copies/app1.duckdb")
    with duckdb.connect(copy) as app:
        app.execute("insert into ratings (user_id, item_id, rating) values (9, 1, 4)")
    db.sql("delete from ratings where user_id = 7")
    db.sql("update ratings set rating = 4 where item_id = 2")
    for _ in range(2):
        db.load(tmp_path / "copies" / source, append=True, skip_bad=True)
        assert samples.stored(db) == [(8, 1, 2), (8, 2, 4), (9, 1, 4)]


@pytest.mark.parametrize(
    "contents, options",
    [
        ("1,2,3\n", {"table": "x"}),
        ("1,2,3\n", {"date_format": "%d/%m/%Y"}),
        ("1,2\n", {"missing": 0}),
        ("1,2,3\n", {"titles_table": "x"}),
        ("1:\n5,3,2005-01-01\n", {"columns": "user,item,rating"}),
        ('{"user": 1, "item": 2, "rating": 3}\n', {"multiline": False}),
    ],
)
def test_an_option_that_does_not_apply_is_an_error(db, load, contents, options):
    assert f"--{next(iter(options)).replace('_', '-')} " in refusal(load, contents, **options)
    assert not db.exists


def test_options_of_other_sources_are_errors_too(db):
    assert "--format does not apply" in refusal(db.load, [(1, 2, 3)], format="json")
    db.load([(1, 2, 3)])
    assert "--scale does not apply" in refusal(db.predict, pairs=[(1, 2)], scale=(1, 5))
    assert "--table describes a file" in refusal(db.predict, 1, 2, table="x")
    assert "--scale describes a file" in refusal(db.recommend, rate={2: 3}, scale=(1, 10))
