"""After `forget`, a user is in no table of dbrec's and in none of the file's bytes, and all else is as it was."""

import logging
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
import samples

import dbrec

GONE = "Zq7Xleaving-Wk3"
METHODS = ["0.5*factors + 0.5*pearson", "up_next"]


def bytes_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def as_app(copy, statements):
    with duckdb.connect(copy) as app:
        app.execute(statements)


@pytest.mark.parametrize("gone", [GONE, 0x1122334455667788])
def test_a_user_in_models_runs_lists_and_an_appended_copy(db, tmp_path, tmp_path_factory, movie_rows, gone):
    names = {3: gone, 60: "z" if gone == GONE else 60}  # so that text ids stay text, and keep their order
    rows = [(names.get(user, user), item, rating) for user, item, rating in movie_rows]
    trace = b"Zq7X" if gone == GONE else gone.to_bytes(8, "little")
    db.load(rows, titles=samples.TITLES)
    db.fit(METHODS, default=True)
    db.evaluate("baseline", folds=2, save="everyone")
    db.evaluate("baseline", user=gone, save="one")
    db.recommend(all=True, n=1, into="Lists")
    db.export(copy := tmp_path_factory.mktemp("app") / "copy.duckdb")
    as_app(copy, f"insert into ratings values ('{gone}', 40, 5, null)")
    db.load(copy, append=True)
    n_own = sum(user in (gone, str(gone)) for user, *_ in samples.stored(db))
    db.close()
    assert trace in bytes_in(tmp_path)

    (report,) = db.forget(gone)
    assert (report["ratings_removed"], report["export_again"]) == (n_own, str(copy))
    assert trace not in bytes_in(tmp_path) and str(gone).encode() not in bytes_in(tmp_path)
    assert not samples.tables_with(db, str(gone))
    assert db.sql("select distinct run from evaluation_runs").rows == [("everyone",)]
    assert len(db.sql("from evaluation_predictions")) == sum(user != gone for user, *_ in rows)
    assert len(db.sql("from lists")) == 59
    with dbrec.connect(":memory:") as never:
        never.load([row for row in rows if row[0] != gone], titles=samples.TITLES)
        never.fit(METHODS, default=True)
        listed = "select item_id, round(score, 5), round(predicted_rating, 3) from recommend(4)"
        for query in (listed, "select method, stale, is_default from models"):
            assert db.sql(query).rows == never.sql(query).rows

    as_app(copy, f"insert into ratings values ('{gone}', 39, 1, null), (777, 1, 5, null)")
    db.load(copy, append=True)
    assert not samples.tables_with(db, str(gone)) and len(db.sql("from ratings where user_id = '777'")) == 1
    db.export(copy)
    assert trace not in copy.read_bytes()
    as_app(copy, f"insert into ratings values ('{gone}', 1, 2, null)")
    db.load(copy, append=True)
    assert db.sql(f"select item_id, rating from ratings where user_id = '{gone}'").rows == [(1, 2)]


def test_what_the_user_made_stays(movies, notes):
    movies.sql("""
        create schema shop; create sequence numbers; create index by_item on ratings (item_id);
        create table shop.orders (id int primary key default nextval('numbers'), user_id int);
        insert into shop.orders (user_id) values (3), (4); create macro twice(x) as 2 * x;
        create view buyers as select twice(user_id) from shop.orders; alter table ratings add note varchar default 'n'
    """)
    Path(movies.name).chmod(0o600)
    assert movies.forget([3, "5"])[0]["own_tables_kept"] == "shop.orders" and "shop.orders" in notes[-1]
    assert movies.sql("insert into shop.orders (user_id) values (9) returning id").rows == [(3,)]
    assert movies.sql("from buyers").rows == [(6,), (8,), (18,)]
    assert movies.sql("select index_name from duckdb_indexes()").rows == [("by_item",)]
    assert movies.sql("select count(distinct user_id), min(note) from ratings").rows == [(58, "n")]
    assert sys.platform == "win32" or Path(movies.name).stat().st_mode & 0o777 == 0o600
    assert movies.forget(3)[0]["ratings_removed"] == 0


def test_a_mistake_forgets_nobody(movies):
    before = Path(movies.name).read_bytes()
    for users, message in [((3, "03"), "Unknown user '03'"), ((), "Name the users"), (range(1, 61), "No ratings")]:
        with pytest.raises(dbrec.DbrecError, match=message):
            movies.forget(users)
    assert Path(movies.name).read_bytes() == before and len(movies.recommend(3)) == 10


def test_a_table_that_cannot_be_copied_is_not_lost(movies):
    movies.sql("""
        create table tree (id int primary key, parent int references tree (id));
        insert into tree values (1, null); insert into tree values (2, 1)
    """)
    with pytest.raises(dbrec.DbrecError, match="foreign key to itself"):
        movies.forget(3)
    assert len(movies.sql("from tree")) == 2


@pytest.mark.parametrize("name", [":memory:", "file.duckdb"])
def test_with_nothing_fitted(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with dbrec.connect(name) as db:
        db.load([(GONE, 1, 5), ("it's", 1, 4), ("b", 1, 1)])
        db.sql("create or replace table ratings as from ratings")
        db.forget(GONE, "it's")
        assert db.sql("select user_id from user_stats").rows == [("b",)] and not db.info()[0]["models"]


def test_the_file_changes_in_one_step(movies, tmp_path, caplog):
    """What a kill would leave is what is on disk at that moment. A log left by an earlier one is folded in first."""
    script = "import duckdb, os, sys; file = duckdb.connect(sys.argv[1])\n"
    script += "file.execute('insert into ratings values (777, 1, 5, null)'); os._exit(0)"
    subprocess.run([sys.executable, "-c", script, movies.name], check=True)
    seen = []

    def look(record):
        file, log = Path(movies.name).stat(), Path(f"{movies.name}.wal")
        state = (file.st_ino, file.st_mtime_ns, log.exists() and log.stat().st_size > 0)
        seen.extend([state] if state not in seen else [])

    logger = logging.getLogger("dbrec.sql")
    logger.addFilter(look)
    try:
        with caplog.at_level("DEBUG", logger.name):
            movies.forget(3)
            assert samples.stored(movies)[-1] == (777, 1, 5)
    finally:
        logger.removeFilter(look)
    crashed, folded, new = seen
    assert crashed[2] and not folded[2] and crashed[0] == folded[0] != new[0]
    assert [*tmp_path.iterdir()] == [Path(movies.name)]


def test_the_command(movies, cli, tmp_path):
    movies.export(tmp_path / "app.duckdb")
    movies.close()
    assert "app.duckdb" in cli("forget", 3, 4)
    assert movies.info()[0]["users"] == 58
