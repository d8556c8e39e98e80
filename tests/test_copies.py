"""A serving copy's round trip loses nothing of the app's, and undoes nothing in the database."""

import shutil

import duckdb
import pytest
import samples

import dbrec


def as_app(copy, statements):
    with duckdb.connect(copy) as app:
        app.execute(statements)


@pytest.mark.parametrize(
    "change, message",
    [
        ("insert into ratings values (777, 1, 5, null)", "1 rating"),
        ("create table sessions as select 1", "sessions"),
        ("update items set title = 'Mine' where item_id = 1", "1 title"),
        ("delete from ratings where user_id = 7", "bring back 1 rating"),
    ],
)
def test_export_never_replaces_what_an_app_added(movies, tmp_path, change, message):
    movies.export(copy := tmp_path / "copy.duckdb")
    as_app(copy, change)
    before = copy.read_bytes()
    with pytest.raises(dbrec.DbrecError, match=message):
        movies.export(copy)
    assert copy.read_bytes() == before


@pytest.mark.parametrize(
    "then",
    [
        lambda copy: None,
        lambda copy: copy.fit(),
        lambda copy: (copy.fit(), copy.load([(777, 99, 5)], append=True), copy.fit()),
        lambda copy: (
            copy.load([("guest", 99, 5)], append=True),
            copy.sql("delete from ratings where user_id = 'guest'"),
        ),
    ],
)
def test_only_an_apps_changes_are_brought_back(movies, tmp_path, then):
    movies.export(copy := tmp_path / "copy.duckdb")
    movies.sql("delete from ratings where user_id = 2; update ratings set rating = 2.5 where user_id = 3")
    movies.sql("update items set title = 'Corrected' where item_id = 1")
    expected = sorted([*samples.stored(movies), (777, 99, 5)])
    as_app(copy, "insert into ratings values (777, 99, 5, null); insert into items values (99, 'New', 2026, ['Drama'])")
    with dbrec.connect(copy) as changed:
        then(changed)
    movies.fit()
    with pytest.raises(dbrec.DbrecError, match="would lose 1 rating"):
        movies.export(copy)
    movies.load(copy, append=True)
    assert samples.stored(movies) == expected
    assert movies.sql("select title from items where item_id in (1, 99) order by 1").rows == [("Corrected",), ("New",)]
    assert movies.export(copy)[0]["ratings"] == len(expected)


def test_a_copy_that_started_over_is_no_copy(movies, tmp_path):
    movies.export(copy := tmp_path / "copy.duckdb")
    with dbrec.connect(copy) as other:
        other.load([(1, 2, 3)], replace=True)
    with pytest.raises(dbrec.DbrecError, match="not a copy"):
        movies.export(copy)


def test_what_was_taken_once_is_not_taken_again(movies, tmp_path):
    copies = [tmp_path / "one.duckdb", tmp_path / "two.duckdb"]
    for user, copy in enumerate(copies, 777):
        movies.export(copy)
        as_app(copy, f"insert into ratings values ({user}, 1, 5, null); update items set title = 'A' where item_id = 1")
    movies.load(*copies, append=True)
    movies.sql("update ratings set rating = 1 where user_id >= 777; update items set title = 'B' where item_id = 1")
    movies.load(*copies, append=True)
    assert samples.stored(movies)[-2:] == [(777, 1, 1), (778, 1, 1)]
    assert movies.sql("select title from items where item_id = 1").rows == [("B",)]
    movies.export(copies[0])
    as_app(copies[0], "update ratings set rating = 5 where user_id = 777")
    movies.load(*copies, append=True)
    assert samples.stored(movies)[-2:] == [(777, 1, 5), (778, 1, 1)]


def test_an_app_can_take_back_what_was_appended(movies, tmp_path):
    exported = samples.stored(movies)
    movies.export(copy := tmp_path / "copy.duckdb")
    as_app(copy, "insert into ratings values (1, 1, 4, null), (777, 1, 5, null)")
    as_app(copy, "update items set year = year + 1 where item_id = 1")
    movies.load(copy, append=True)
    as_app(copy, "delete from ratings where user_id = 777 or (user_id, item_id, rating) = (1, 1, 4)")
    as_app(copy, "update items set year = year - 1 where item_id = 1")
    with pytest.raises(dbrec.DbrecError, match=r"lose 1 rating.* 1 title"):
        movies.export(copy)
    movies.load(copy, append=True)
    assert samples.stored(movies) == [*exported, (777, 1, 5)]
    assert movies.sql("select year from items where item_id = 1").rows == [(1999,)]
    with pytest.raises(dbrec.DbrecError, match="bring back 1 rating"):
        movies.export(copy)


def test_export_names_a_fit_that_only_the_old_copy_had(movies, tmp_path, notes):
    movies.export(copy := tmp_path / "copy.duckdb")
    with dbrec.connect(copy) as other:
        other.fit("pearson")
    movies.export(copy)
    assert "had a fit of pearson" in notes[-1]


@pytest.mark.parametrize("source", ["apps/app*.duckdb", "apps", "apps.zip"])
def test_a_copy_is_a_copy_however_it_is_named(movies, tmp_path, source):
    (tmp_path / "apps").mkdir()
    movies.export(copy := tmp_path / "apps/app1.duckdb")
    movies.sql("delete from ratings where user_id = 7; update ratings set rating = 2.5 where user_id = 3")
    expected = [*samples.stored(movies), (777, 1, 5)]
    as_app(copy, "insert into ratings values (777, 1, 5, null)")
    shutil.make_archive(tmp_path / "apps", "zip", copy.parent)
    movies.load(tmp_path / source, append=True)
    assert samples.stored(movies) == expected


def test_another_table_of_a_copy_is_read_as_asked(movies, tmp_path):
    movies.export(copy := tmp_path / "copy.duckdb")
    as_app(copy, "create table mine as select 777 as user_id, 1 as item_id, 5 as rating")
    movies.load(copy, append=True, table="mine")
    assert samples.stored(movies)[-1] == (777, 1, 5)


def test_a_deleted_users_ratings_are_not_kept_or_taken_again(movies, tmp_path):
    movies.export(copy := tmp_path / "copy.duckdb")
    as_app(copy, "insert into ratings values (777777, 1, 5, null)")
    movies.load(copy, append=True)
    movies.sql("delete from ratings where user_id = 777777")
    movies.load(copy, append=True)
    assert not samples.tables_with(movies, "777777")


def test_the_plain_record_of_version_0_1_still_counts(movies, tmp_path):
    movies.export(copy := tmp_path / "copy.duckdb")
    as_app(copy, "alter table dbrec_export drop forgets; update dbrec_export set export_id = 'abc'")
    as_app(copy, "insert into ratings values (777777, 1, 5, null), (888, 1, 4, null)")
    as_app(copy, "update items set title = 'A' where item_id = 1")
    movies.sql("""
        create table dbrec_taken_ratings as
        select 'x' as copy_path, 'abc' as export_id, '777777' as user_id, '1' as item_id, 5e0 as rating;
        create table dbrec_taken_items as
        select 'x' as copy_path, 'abc' as export_id, '1' as item_id, 'A' as title, year, genres
        from items where item_id = 1;
        comment on table dbrec_taken_ratings is ' [dbrec]'; comment on table dbrec_taken_items is ' [dbrec]'
    """)
    with pytest.raises(dbrec.DbrecError, match=r"lose 1 rating.* 0 title"):
        movies.export(copy)
    movies.load(copy, append=True)
    assert samples.stored(movies)[-1] == (888, 1, 4) and not samples.tables_with(movies, "777777")
    assert movies.sql("select title from items where item_id = 1").rows == [("Matrix, The (1999)",)]


def test_export_carries_stored_lists(movies, tmp_path):
    movies.sql("""
        create table "Top ten" as select 1 as user_id, item_id from recommend(1); create table mine as select 1;
        comment on table "Top ten" is 'Stored lists [dbrec]'; comment on table mine is 'Stored lists'
    """)
    for _ in range(2):
        movies.export(copy := tmp_path / "copy.duckdb")
    with duckdb.connect(copy) as app:
        assert app.execute('from "Top ten"').fetchall() == movies.sql('from "Top ten"').rows
        assert ("mine",) not in app.execute("show tables").fetchall()
