"""The example of many workers in docs/examples."""

import runpy
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parent.parent / "docs/examples/workers.py"
# Two threads keep asking. It prints each new title, and dies if a request fails or it is never told to stop.
WORKER = """
import os, runpy, sys, threading, time
recommender, seen = runpy.run_path(sys.argv[1])["Recommender"](sys.argv[2]), set()
threading.excepthook = lambda failure: os._exit(1)
def ask(reports):
    while True:
        title = recommender.recommend(1, [])[0][1]
        if reports and title not in seen:
            seen.add(title)
            print(title, flush=True)
        time.sleep(0.5)
for reports in (True, False):
    threading.Thread(target=ask, args=[reports], daemon=True).start()
threading.Timer(120, os._exit, [1]).start()
sys.stdin.read()
os._exit(0)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows replaces no open file")
def test_four_workers_live_through_exports(movies, tmp_path):
    def export(number):
        movies.sql(f"update items set title = 'Model {number}'")
        movies.export(tmp_path / "app's.duckdb")

    export(0)
    command = [sys.executable, "-c", WORKER, EXAMPLE, tmp_path / "app's.duckdb"]
    with ExitStack() as running:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        workers = [running.enter_context(subprocess.Popen(command, **pipes)) for _ in range(4)]
        for number in range(3):
            if number:
                export(number)
            assert [worker.stdout.readline() for worker in workers] == [f"Model {number}\n"] * 4
    assert [worker.returncode for worker in workers] == [0] * 4


def test_a_new_rating_counts_at_once_and_is_taken_in_at_night(movies, tmp_path):
    example = runpy.run_path(str(EXAMPLE))
    movies.export(copy := tmp_path / "app.duckdb")
    recommender, new = example["Recommender"](copy), example["NewRatings"](tmp_path / "app.sqlite")

    def listed(user, ratings):
        return [item for item, *_ in recommender.recommend(user, ratings)]

    before = listed(1, [])
    assert before == [row["item_id"] for row in movies.recommend(1)] and len(listed(777, [])) == 10
    new.add(1, before[0], 5)
    new.add(777, 2, 4)
    assert before[0] not in listed(1, new.of(1))
    (tmp_path / "new.csv").write_bytes(subprocess.check_output([sys.executable, EXAMPLE, new.path]))
    movies.load(tmp_path / "new.csv", append=True)
    movies.fit()
    movies.export(copy)
    assert before[0] not in listed(1, []) and listed(777, []) == [row["item_id"] for row in movies.recommend(777)]
