"""Whatever dbrec does with a file, the locks that its process has on it hold."""

import gc
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import duckdb
import pytest

import dbrec
from dbrec.engine.duck import Engine
from dbrec.engine.failures import plain_errors
from dbrec.store import load

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX locks and fork")


def is_locked(path):
    """Whether a second process is refused the lock that a DuckDB writer asks for."""
    script = "import fcntl, sys; fcntl.lockf(open(sys.argv[1], 'r+b'), fcntl.LOCK_EX | fcntl.LOCK_NB)"
    return b"BlockingIOError" in subprocess.run([sys.executable, "-Sc", script, path], capture_output=True).stderr


@pytest.mark.parametrize("read_only", [False, True])
@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_an_apps_lock_holds(movies, tmp_path, read_only, link):
    name = tmp_path / "link.duckdb" if link else movies.name
    if link:
        link(movies.name, name)
    with duckdb.connect(movies.name, read_only=read_only):
        for closes in (True, False):
            db = dbrec.connect(name)
            with suppress(dbrec.DbrecError):  # an app that writes has the file to itself
                db.info()
            if closes:
                db.close()
            del db
            gc.collect()
            assert is_locked(movies.name)
    assert not is_locked(movies.name)


@pytest.mark.parametrize("name", ["ratings.duckdb", "rat*.duckdb", "link.duckdb"])
def test_the_lock_holds_while_a_database_loads_its_own_table(movies, tmp_path, monkeypatch, name):
    locked = []

    def write_ratings(*arguments, real=load.write_ratings):
        locked.append(is_locked(movies.name))
        return real(*arguments)

    monkeypatch.setattr(load, "write_ratings", write_ratings)
    os.link(movies.name, tmp_path / "link.duckdb")
    movies.sql("create table mine as select 777 as user_id, 1 as item_id, 5 as rating")
    assert movies.load(tmp_path / name, table="mine", append=True)[0]["users"] == 61 and locked == [True]


def test_duckdb_says_what_a_file_is(movies, tmp_path):
    engine, text, path = Engine(), tmp_path / "text.duckdb", Path(movies.name)
    text.write_text("1,2,3\n" * 5000)
    assert [engine.is_database(each) for each in (path, text, tmp_path, tmp_path / "none")] == [True, *[False] * 3]
    assert movies.info() and engine.is_database(path) and is_locked(path)
    movies.close()
    script = "import duckdb, sys; file = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen([sys.executable, "-c", script, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        assert engine.is_database(path)


def test_a_lock_conflict_as_windows_words_it():
    message = (
        'IO Error: Cannot open file "C:\\app.duckdb": The process cannot access the file because it is being used by '
        "another process.\r\n\nFile is already open in \nC:\\viewer.exe (PID 42)"
    )
    with pytest.raises(dbrec.DbrecError, match=r"app.duckdb is in use by C:.viewer.exe \(PID 42\)"), plain_errors():
        raise duckdb.IOException(message)


FORKS = """
import os, sys, dbrec
db = dbrec.connect(sys.argv[1], threads=2)
db.sql("set memory_limit = '40MB'")
spilled = db.sql("select hash(range) as a, hash(-range) as b from range(3000000)")
if not os.fork():
    sys.exit()
assert os.wait()[1] == 0
spilled.write(sys.argv[2])
print(db.load([(900, 1, 5)], append=True)[0]["users"], len(spilled))
"""


def test_a_parent_goes_on_when_its_forked_child_exits(movies, tmp_path):
    command = [sys.executable, "-c", FORKS, movies.name, tmp_path / "out.parquet"]
    assert subprocess.check_output(command, timeout=60).split() == [b"61", b"3000000"]
