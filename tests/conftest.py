import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import samples

import dbrec
from dbrec.run import blocks, cells_in_blocks


@pytest.fixture
def notes():
    """What the library has remarked on."""
    return []


@pytest.fixture
def db(tmp_path, notes):
    with dbrec.connect(tmp_path / "ratings.duckdb", notify=notes.append) as database:
        yield database


@pytest.fixture(scope="session")
def movie_rows():
    return samples.ratings(seed=11, users=60, items=40)


@pytest.fixture(scope="session")
def movie_file(tmp_path_factory, movie_rows):
    """A fitted database with titles, which no test may change."""
    path = tmp_path_factory.mktemp("movies") / "movies.duckdb"
    with dbrec.connect(path) as database:
        database.load(list(movie_rows), titles=samples.TITLES)
        database.fit()
    return path


@pytest.fixture
def movies(tmp_path, movie_file, db):
    """This test's own copy of that database."""
    shutil.copy(movie_file, tmp_path / "ratings.duckdb")
    return db


@pytest.fixture
def tiny_blocks(monkeypatch):
    """Even a few ratings are then worked through in several blocks."""
    monkeypatch.setattr(blocks, "LEAST_BLOCK_WORK", 1)
    monkeypatch.setattr(cells_in_blocks, "PAIR_BLOCK_HEIGHT", 6)


@pytest.fixture
def cli(tmp_path):
    """Runs a command in a new process, in the folder of `db`."""

    def run(*arguments, fails=False):
        command = [sys.executable, "-m", "dbrec", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode != 0) == fails, done.stderr
        assert "Traceback" not in done.stderr
        return done.stderr if fails else done.stdout

    return run


@pytest.fixture(scope="session")
def data():
    """Finds a file of published ratings, or skips the test."""

    def find(name):
        if not os.environ.get("DBREC_DATA") or not (path := Path(os.environ["DBREC_DATA"], name)).exists():
            pytest.skip(f"DBREC_DATA has no {name}")
        return path.absolute()

    return find


@pytest.fixture(scope="session")
def taste_rows():
    return samples.two_tastes()


@pytest.fixture(scope="session")
def taste_file(tmp_path_factory, taste_rows):
    """Like movie_file, with times, two tastes, and an item that nobody has rated."""
    path = tmp_path_factory.mktemp("tastes") / "tastes.duckdb"
    with dbrec.connect(path) as database:
        database.load(list(taste_rows), titles=[*samples.TITLES, (41, "Unseen (1980)", "Horror|Sci-Fi")])
        database.fit()
    return path


@pytest.fixture
def tastes(tmp_path, taste_file, db):
    shutil.copy(taste_file, tmp_path / "ratings.duckdb")
    return db
