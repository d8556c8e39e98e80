"""Crashes, full disks, locks, foreign files and serving copies."""

import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pytest
import samples

import dbrec

# Runs a command, and has the process signal itself at its nth SQL statement or fill the disk at n bytes.
FAULTY = """
import logging, os, resource, signal, sys, threading
fault, amount = sys.argv.pop(1), int(sys.argv.pop(1))
class Saboteur(logging.Handler):
    seen = 0
    def emit(self, record):
        Saboteur.seen += 1
        if Saboteur.seen == amount and fault != "disk":
            threading.Timer(0.0005 * (amount % 3), os.kill, (os.getpid(), getattr(signal, fault))).start()
logging.getLogger("dbrec.sql").addHandler(Saboteur())
logging.getLogger("dbrec.sql").setLevel("DEBUG")
if fault == "disk":
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (amount, amount))
from dbrec.cli import main
try:
    main()
finally:
    print(Saboteur.seen)
"""
COMMANDS = {
    "first load": (["load", "more.tsv", "--db", "new.duckdb"], "new.duckdb"),
    "append": (["load", "more.tsv", "--append"], "ratings.duckdb"),
    "fit": (["fit", "-m", "pearson", "-m", "ease:keep=3"], "ratings.duckdb"),
    "export": (["export", "copy.duckdb"], "copy.duckdb"),
}
FAULTS = [
    *(
        pytest.param(*each, fault, id=f"{name}-{fault}")
        for name, each in COMMANDS.items()
        for fault in ("SIGKILL", "SIGINT", "disk")
    ),
    pytest.param(["forget", "3"], "ratings.duckdb", "SIGKILL", id="forget-SIGKILL"),
]


def state_of(path):
    if not path.exists():
        return None
    with dbrec.connect(path) as db:
        queries = ["from ratings", "select user_id, n_ratings from user_stats", "select method, stale from models"]
        if db.info()[0]["models"]:
            queries += ["select item_id from recommend(2)", "select count(*) from user_similarity"]
        return [db.sql(f"{query} order by all").rows for query in queries]


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits")
@pytest.mark.parametrize("arguments, target, fault", FAULTS)
def test_a_fault_leaves_the_old_state_or_the_new(movies, tmp_path, tmp_path_factory, arguments, target, fault):
    samples.write(tmp_path / "more.tsv", samples.ratings(5, users=80))
    movies.export(tmp_path / "copy.duckdb")
    movies.load([(2, 40, 5)], append=True)
    movies.close()

    def run(fault, amount):
        folder = shutil.copytree(tmp_path, tmp_path_factory.mktemp("fault"), dirs_exist_ok=True)
        command = [sys.executable, "-c", FAULTY, fault, str(amount), *arguments]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True), folder / target

    clean, path = run("none", 0)
    old, new, statements = state_of(tmp_path / target), state_of(path), int(clean.stdout.split()[-1])
    assert old != new
    moments = [statements // 4, statements // 2, statements - 12, statements - 4, statements - 2]
    stopped = 0
    for amount in [500, 20_000, 300_000, path.stat().st_size - 1] if fault == "disk" else moments:
        done, path = run(fault, amount)
        assert state_of(path) in ([old, new] if done.returncode else [new]), amount
        # A signal that lands once the work is done can catch Python shutting down, which prints a traceback.
        if state_of(path) == old:
            stopped += 1
            assert "Traceback" not in done.stderr
            assert done.returncode in (130, -signal.SIGKILL, -signal.SIGINT) or "disk is full" in done.stderr
    assert stopped


@contextmanager
def viewer(path):
    """Another process that reads the file, and counts its ratings on request."""
    script = "import duckdb, sys\nfile = duckdb.connect(sys.argv[1], read_only=True)\nfor _ in sys.stdin:\n"
    script += "    print(file.execute('select count(*) from ratings').fetchall()[0][0], flush=True)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script, path], **pipes) as process:

        def count():
            print(file=process.stdin, flush=True)
            return int(process.stdout.readline())

        count()
        yield process.pid, count


def test_a_viewer_blocks_writing_but_not_reading(movies):
    with viewer(movies.name) as (pid, _):
        assert len(movies.recommend(1)) == 10
        with pytest.raises(dbrec.DbrecError, match=rf"PID {pid}.*dbrec export"):
            movies.fit()
    assert len(movies.fit()) == 2


def test_export_swaps_under_a_reader(movies, movie_rows, tmp_path):
    movies.export(copy := tmp_path / "copy.duckdb")
    with viewer(copy) as (_, count):
        movies.load([(500, 1, 5)], append=True)
        movies.fit()
        movies.export(copy)
        assert count() == len(movie_rows)
    with duckdb.connect(copy, read_only=True) as fresh:
        assert fresh.execute("select item_id from recommend(500)").fetchall() == [
            (row["item_id"],) for row in movies.recommend(500)
        ]


def test_no_result_is_written_over_an_input(cli, tmp_path):
    before = samples.write(tmp_path / "in.csv", samples.ratings(), ",").read_text()
    assert "is an input" in cli("evaluate", "--train", ".", "--to", "in.csv", fails=True)
    assert "is an input" in cli("load", "in.csv", "--db", "db.json", "--to", "db.json", fails=True)
    assert (tmp_path / "in.csv").read_text() == before


def test_a_file_that_is_no_database_is_left_alone(movies, tmp_path):
    path = samples.write(tmp_path / "ratings.csv", [(1, 2, 3)], ",")
    with dbrec.connect(path) as wrong:
        for call in (wrong.info, lambda: wrong.load(path), lambda: movies.export(path)):
            with pytest.raises(dbrec.DbrecError, match="not a DuckDB database"):
                call()
    assert path.read_text() == "1,2,3\n"


def test_a_newer_format_is_refused(movies):
    movies.sql("update dbrec_meta set format_version = 99")
    for call in (movies.info, movies.fit, lambda: movies.load([(1, 2, 3)], replace=True)):
        with pytest.raises(dbrec.DbrecError, match="format version 99"):
            call()


def test_reading_changes_no_byte(movies):
    before = Path(movies.name).read_bytes()
    assert all([movies.info(), movies.predict(1, 2), movies.evaluate(), movies.recommend(1), movies.sql("from models")])
    assert Path(movies.name).read_bytes() == before
