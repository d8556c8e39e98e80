"""Every file that dbrec writes is whole or absent, touches no other, is no input, and is no more open than before."""

import os
import signal
import stat
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pytest
import samples

import dbrec

posix = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX modes, limits and signals")
WRITERS = {
    "out.csv": lambda db, path: db.sql("from ratings").write(path),
    "out.json": lambda db, path: db.sql("from ratings").write(path),
    "out.parquet": lambda db, path: db.sql("from ratings").write(path),
    "out.svg": lambda db, path: db.evaluate("baseline", plot=path),
    "out.duckdb": lambda db, path: db.export(path),
}


def names_in(folder):
    return {path.name for path in folder.iterdir()}


def mode_of(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@contextmanager
def disk_full_at(size):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        with pytest.raises(dbrec.DbrecError, match="disk is full"):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@posix
@pytest.mark.parametrize("name", WRITERS)
def test_a_file_is_replaced_whole_alone_and_no_more_open(movies, tmp_path, name):
    write, path, neighbor = WRITERS[name], tmp_path / name, tmp_path / f"tmp_{name}"
    neighbor.write_text("mine")
    write(movies, path)
    assert mode_of(path) == 0o644
    path.chmod(0o600)
    write(movies, path)
    assert mode_of(path) == 0o600 and neighbor.read_text() == "mine"
    before = path.read_bytes()
    for target in (path, path.with_stem("new")):
        with disk_full_at(1000):
            write(movies, target)
    assert path.read_bytes() == before and names_in(tmp_path) == {name, neighbor.name, "ratings.duckdb"}


@posix
def test_nothing_is_more_open_than_what_it_copies(db, tmp_path):
    samples.write(tmp_path / "in.tsv", samples.ratings()).chmod(0o640)
    db.load(tmp_path / "in.tsv")
    db.fit()
    db.export(tmp_path / "copy.duckdb")
    db.sample(tmp_path / "few.duckdb", per_user=tmp_path / "users")
    db.sql("from ratings").write(tmp_path / "out.csv")
    assert mode_of(tmp_path / "users") == 0o750
    assert {mode_of(path) for path in tmp_path.iterdir() if path.is_file()} == {0o640}


@posix
def test_the_log_of_a_killed_write_is_no_more_open_than_its_database(movies):
    Path(movies.name).chmod(0o600)
    script = "import dbrec, os, sys; dbrec.engine.duck.Engine.detach = lambda *_: os._exit(0)\n"
    script += "dbrec.connect(sys.argv[1]).load([(900, 1, 5)], append=True)"
    subprocess.run([sys.executable, "-c", script, movies.name], check=True)
    assert mode_of(f"{movies.name}.wal") == 0o600 and samples.stored(movies)[-1] == (900, 1, 5)


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="only root gives a file away")
def test_an_app_keeps_its_copy(movies, tmp_path):
    movies.export(copy := tmp_path / "copy.duckdb")
    os.chown(copy, 1234, 4321)
    copy.chmod(0o640)
    movies.export(copy)
    assert (copy.stat().st_uid, copy.stat().st_gid, mode_of(copy)) == (1234, 4321, 0o640)


@posix
def test_a_killed_write_leaves_no_file_and_the_next_clears_up(movies, tmp_path):
    script = "import dbrec, sys; dbrec.connect(sys.argv[1]).sql('from range(9000000)').write(sys.argv[2])"
    with subprocess.Popen([sys.executable, "-c", script, movies.name, tmp_path / "long.csv"]) as process:
        while not any(tmp_path.rglob("long.csv")) and process.poll() is None:
            time.sleep(0.005)
        process.send_signal(signal.SIGSTOP)
        movies.info().write(tmp_path / "info.csv")
        still_there = any(tmp_path.rglob("long.csv"))
        process.kill()
    assert still_there and not (tmp_path / "long.csv").exists()
    movies.info().write(tmp_path / "info.csv")
    assert names_in(tmp_path) == {"info.csv", "ratings.duckdb"}


def test_a_sample_has_all_of_its_users_or_is_absent(movies, tmp_path, monkeypatch):
    def write_text(path, *arguments, real=Path.write_text, **options):
        if path.name == "user_0000005.txt":
            raise OSError(28, "No space left on device")
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, "write_text", write_text)
    with pytest.raises(dbrec.DbrecError, match="disk is full"):
        movies.sample(tmp_path / "few.duckdb", per_user=tmp_path / "users")
    assert names_in(tmp_path) == {"ratings.duckdb"}
    (tmp_path / "users").mkdir()
    with pytest.raises(dbrec.DbrecError, match="a folder of its own"):
        movies.sample(tmp_path / "users/few.duckdb", per_user=tmp_path / "users")
    movies.sample(tmp_path / "few.duckdb", users=4, per_user=tmp_path / "users")
    assert len(names_in(tmp_path / "users")) == 4


@pytest.mark.parametrize(
    "query",
    [
        "select count(*) from 'in.csv'",
        "select count(*) from read_csv('i' || '*.csv')",
        "select length(content) from read_text('in.csv')",
        "create view mine as from 'in.csv'; select count(*) from mine",
    ],
)
def test_a_query_is_not_written_over_a_file_that_it_read(movies, tmp_path, monkeypatch, query):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text("a\n1\n")
    os.link("in.csv", "link.csv")
    result = movies.sql(query)
    for name in ("in.csv", tmp_path / "link.csv"):
        with pytest.raises(dbrec.DbrecError, match="is an input"):
            result.write(name)
    assert Path("in.csv").read_text() == "a\n1\n"
    movies.sql("select 2 as b").write("in.csv")
    assert Path("in.csv").read_text() == "b\n2\n"


def test_a_plot_is_not_written_over_an_input(db, tmp_path):
    before = samples.write(path := tmp_path / "in.svg", samples.ratings()).read_text()
    with pytest.raises(dbrec.DbrecError, match="is an input"):
        db.evaluate("baseline", train=path, plot=path)
    assert path.read_text() == before


def test_a_refused_load_leaves_no_log(movies, tmp_path):
    with pytest.raises(dbrec.DbrecError):
        movies.load([(1, 2, "many")], append=True)
    assert names_in(tmp_path) == {"ratings.duckdb"}


def test_a_link_stays_a_link(movies, tmp_path):
    (link := tmp_path / "latest.csv").symlink_to(tmp_path / "dated")
    movies.sql("select 1 as a").write(link)
    assert link.is_symlink() and (tmp_path / "dated").read_text() == "a\n1\n"


def test_export_where_no_open_file_can_be_replaced(movies, tmp_path, monkeypatch):
    """As on Windows."""

    def replace(path, target, real=Path.replace):
        try:
            duckdb.connect(target).close()
        except duckdb.Error as error:
            raise PermissionError(13, "Access is denied") from error
        return real(path, target)

    movies.export(copy := tmp_path / "copy.duckdb")
    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(sys, "platform", "win32")
    movies.export(copy)
    with duckdb.connect(copy, read_only=True), pytest.raises(dbrec.DbrecError, match="another program has it open"):
        movies.export(copy)


def test_a_database_in_memory(movies, movie_rows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with dbrec.connect(":memory:") as db:
        with pytest.raises(dbrec.DbrecError):
            db.load([(1, 2, "many")])
        assert not db.exists
        db.load(list(movie_rows[1:]), titles=samples.TITLES)
        db.load([movie_rows[0]], append=True)
        db.fit()
        db.sql("create table mine as from recommend(1)")
        expected = movies.sql("select item_id from recommend(1)").rows
        assert db.sql("select item_id from mine").rows == expected
        assert not dbrec.connect(":memory:").exists
        with pytest.raises(dbrec.DbrecError, match="Name a file"):
            movies.export(":memory:")
        db.export("copy.duckdb")
    with duckdb.connect("copy.duckdb") as copy:
        assert copy.execute("select item_id from recommend(1)").fetchall() == expected
    assert names_in(tmp_path) == {"copy.duckdb", "ratings.duckdb"}
