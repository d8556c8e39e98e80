"""What `load` keeps, reports and refuses."""

import gzip

import duckdb
import pytest
import samples

import dbrec
from dbrec.reading import text

GOOD = "user,item,rating\n" + "".join(f"{user},{user % 7},{user % 5 + 1}\n" for user in range(1, 200))


@pytest.fixture
def load(db, tmp_path):
    def run(contents, **options):
        (tmp_path / "in.csv").write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return db.load(tmp_path / "in.csv", **options)[0]

    return run


def test_ids_come_back_as_they_went_in(db, load):
    ids = ["007", "7", "9007199254740993", "123e4567-e89b-12d3-a456-426614174000"]
    load("".join(f"196,{each},3\n" for each in ids))
    assert samples.stored(db) == [(196, each, 3) for each in sorted(ids)]
    assert db.predict(196, "007").rows == db.predict("196", "007").rows
    assert db.predict(196, "007")[0]["source"] == "rated"


@pytest.mark.parametrize("lines", ["u,m,2,100\nu,m,5,200\n", "u,m,5,200\nu,m,2,100\n", "u,m,2\nu,m,5\n"])
def test_the_latest_rating_wins(db, load, lines):
    assert load(lines)["duplicates_replaced"] == 1
    assert samples.stored(db) == [("u", "m", 5)]


@pytest.mark.parametrize("contents", [b"\xef\xbb\xbfuserId,movieId,rating\r\n1,10,4\r\n", "1::10::4::99"])
def test_one_row_is_enough(db, load, contents):
    load(contents)
    assert samples.stored(db) == [(1, 10, 4)]


@pytest.mark.parametrize(
    "line, message",
    [
        ("5,6,", "the rating is empty"),
        ("5,6,nan", "the rating 'nan' is not a number"),
        ("5,6,2798", "the rating 2798 lies outside the scale 1 to 5"),
        (",6,3", "the user is missing"),
        ("#REF!,6,3", "the user is missing"),
        ("5,9.78E+12,3", "a spreadsheet has rewritten an id"),
        ("5,6,3,4,5", "it has more fields"),
    ],
)
@pytest.mark.parametrize("options", [{}, {"scale": (1, 5)}])
def test_a_bad_line_is_named_and_nothing_is_loaded(db, load, line, message, options):
    contents = GOOD.replace("\n2,", f"\n\n{line}\n2,", 1)
    with pytest.raises(dbrec.DbrecError, match=f"in.csv, line 4: {message}"):
        load(contents, **options)
    assert not db.exists
    report = load(contents, skip_bad=True, **options)
    assert (report["ratings"], report["bad_rows_skipped"], report["scale"]) == (199, 1, "1 to 5")


@pytest.mark.parametrize(
    "contents, message",
    [
        ("", "is empty"),
        ("user,item,rating\n", "no rows"),
        ("a,b,c\n1,2,3\n", "--columns"),
        ("Film club ratings\n1 2 3\n4 5 2\n", "a title or a header"),
        ("1,2,3,01/02/2024\n1,3,4,03/04/2024\n", "--date-format"),
        ("1,4,1193\n2,5,661\n3,3,914\n", "--columns"),
        ("user,a,b,c,d,e\nx,0,,1,2,3\ny,4,5,0,,1\n", "--missing"),
        ("user,a,b,c,d,e\nx,1,,1,2,3\ny,4,5,2,,1\nTotal,5,5,3,2,4\n", "line 4: 'Total' looks like a row of totals"),
        ("user,1,2,3,4,5\n7,1,,1,2,3\n8,4,5,2,,1\nSum,50,50,30,20,40\n", "line 4: 'Sum' looks like a row of totals"),
        (b"\x00\x01\x02\x03" * 50, "not a text file"),
        (gzip.compress(GOOD.encode())[:-20], "damaged"),
        ("1,2," + "3" * 4_100_000, "past the limit"),
        ("1," * 100_500 + "1\n", "wider than the limit"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_what_cannot_be_read_says_why(load, contents, message):
    with pytest.raises(dbrec.DbrecError, match=message):
        load(contents)


def test_an_archive_that_unpacks_too_far_is_refused(load, monkeypatch):
    monkeypatch.setattr(text, "_ALWAYS_UNPACKED", 1000)
    with pytest.raises(dbrec.DbrecError, match="unpacks to over"):
        load(gzip.compress(b"1,2,3\n" * 500_000))


def test_flags_settle_what_is_ambiguous(db, load):
    load("4,1193,1,01/02/2024\n", columns="rating,item,user,time", date_format="%d/%m/%Y")
    assert db.sql("select user_id, item_id, rating, month(rated_at) from ratings").rows == [(1, 1193, 4, 2)]


def test_a_missing_file_suggests_the_nearest(db, load, tmp_path):
    load(GOOD)
    with pytest.raises(dbrec.DbrecError, match=r"Did you mean .*in\.csv"):
        db.load(tmp_path / "inn.csv", append=True)


def test_a_second_load_must_say_what_it_means(db, load):
    load("1,1,2\n1,2,3\n")
    with pytest.raises(dbrec.DbrecError, match=r"--append .* --replace"):
        load("1,1,5\n")
    assert load("1,1,5\nann,007,4\n", append=True)["duplicates_replaced"] == 1
    assert samples.stored(db) == [("1", "1", 5), ("1", "2", 3), ("ann", "007", 4)]
    with pytest.raises(dbrec.DbrecError, match="outside the scale"):
        load("9,9,80\n", append=True)
    load("9,9,80\n", replace=True)
    assert samples.stored(db) == [(9, 9, 80)]


def test_an_append_keeps_titles_and_fits(movies, notes):
    before = movies.similar(1).rows
    movies.load([(user, 40, 5) for user in range(100, 200)], append=True)
    assert movies.similar("The Matrix").rows == before
    assert "stale" in notes[-1]


def test_an_append_keeps_genres_and_indexes(movies, load):
    movies.sql("create index mine on ratings (item_id)")
    load("user,item,rating,title\n500,2,5,Alien\n", append=True)
    assert movies.sql("from items where item_id = 2").rows == [(2, "Alien", 1979, ["Horror", "Sci-Fi"])]
    assert movies.sql("select index_name from duckdb_indexes()").rows == [("mine",)]


@pytest.mark.parametrize("heading", ["Title", "Movie"])
def test_titles_can_be_the_items(db, load, heading):
    report = load(f"user,{heading},year,rating,mood\nann,Dune,1984,2,sad\nann,Dune,2021,5,\nbob,Up,2009,4,\n")
    assert (report["items"], report["ignored_columns"]) == (3, "mood")
    assert db.predict("ann", "dune (1984)")[0]["prediction"] == 2


def test_naming_some_columns_keeps_the_others(db, load):
    load("who,what,marks,Date Watched\na,b,5,2024-05-01\na,b,2,2020-01-01\n", columns="who,what,marks")
    assert samples.stored(db) == [("a", "b", 5)]


def test_tables_that_dbrec_did_not_make_are_left_alone(db, load):
    with duckdb.connect(db.name) as own:
        own.execute("create table notes as select 1 as mine; create table ratings as select 2 as mine")
    with pytest.raises(dbrec.DbrecError, match="ratings that dbrec did not make"):
        load(GOOD, replace=True)
    db.sql("alter table ratings rename to kept")
    load(GOOD)
    load(GOOD, replace=True)
    db.fit()
    assert db.sql("from notes union all from kept").rows == [(1,), (2,)]


def test_a_sample_is_seeded_and_whole(movies, movie_rows, tmp_path):
    def draw(name, seed):
        movies.sample(tmp_path / name, users=20, items=15, seed=seed)
        with dbrec.connect(tmp_path / name) as drawn:
            assert drawn.info()[0]["titled_items"] == drawn.info()[0]["items"]
            return samples.stored(drawn)

    first = draw("a.duckdb", 1)
    assert first == draw("b.duckdb", 1) != draw("c.duckdb", 2)
    users, items = {row[0] for row in first}, {row[1] for row in first}
    assert 15 < len(users) <= 20 and 10 < len(items) <= 15
    assert first == sorted(row for row in movie_rows if row[0] in users and row[1] in items)
    with pytest.raises(dbrec.DbrecError, match="exists already"):
        draw("a.duckdb", 3)


@pytest.mark.parametrize("scale", ["1-5", "15", 5, (1, 3, 5), (5, 1), (1, float("inf"))])
def test_a_scale_must_be_two_numbers_in_order(db, scale):
    with pytest.raises(dbrec.DbrecError, match="--scale takes"):
        db.load([(1, 1, 3)], scale=scale)
