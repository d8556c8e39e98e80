"""The page in docs/browser, in Chromium at a phone's width."""

import json
import os
import shutil
import subprocess
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
import samples

TESTS = Path(__file__).parent
CLIENTS = Path(os.environ.get("DBREC_CLIENTS", "")).absolute()
MARKUP = "<img src=x onerror=\"document.body.remove()\"><b>Bold</b> &amp; 'quoted' " + "w" * 80

pytestmark = pytest.mark.skipif(
    not (os.environ.get("DBREC_CLIENTS") and shutil.which("chromium")), reason="needs `make clients` and Chromium"
)


@pytest.fixture
def site(tmp_path):
    """The folder that `make browser` assembles, still without a recommender."""
    folder = shutil.copytree(TESTS.parent / "docs/browser", tmp_path / "site")
    shutil.copytree(CLIENTS / "wasm/duckdb", folder / "duckdb")
    return folder


@pytest.fixture
def page(site):
    """Takes a step in the browser, by default loading the page, and gives what is then shown."""
    command = ["node", TESTS / "browser_driver.js", shutil.which("chromium")]
    environment = os.environ | {"NODE_PATH": str(CLIENTS / "node_modules")}
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment) as driver,
    ):
        Thread(target=server.serve_forever, daemon=True).start()

        def step(name="open", argument=f"http://127.0.0.1:{server.server_port}/"):
            print(json.dumps([name, argument]), file=driver.stdin, flush=True)
            return json.loads(driver.stdout.readline())

        yield step
        server.shutdown()


def publish(db, site, rows, **options):
    db.load(list(rows), titles=[(item, MARKUP if item == 6 else title) for item, title, _ in samples.TITLES], **options)
    db.fit()
    db.export(site / "recommender.duckdb", public=True)


def test_three_ratings_give_the_list_that_python_gets(db, site, page, movie_rows):
    publish(db, site, movie_rows)
    assert "Rate a title" in page()["remarks"]
    assert "No title matches “zzz”" in page("type", "zzz")["remarks"]

    assert page("type", "matrx")["found"] == ["Matrix, The (1999)"]
    page("click", "#found button[value='5']")
    assert page("type", "quoted")["found"] == [MARKUP]
    page("click", "#found button[value='4']")
    page("type", "alien")
    for key in ("Enter", "ArrowRight", "Space"):
        shown = page("press", key)

    expected = db.recommend(rate={1: 5, 6: 4, 2: 2})
    assert shown["rated"] == ["Matrix, The (1999)", MARKUP, "Alien (1979)"]
    assert shown["listed"] == [row["title"] for row in expected] and len(expected) == 10
    assert any(row["because"] for row in expected)
    for reason, row in zip(shown["reasons"], expected, strict=True):
        assert (row["because"] or "") in reason and f"{row['predicted_rating']:.1f}" in reason
    assert not shown["overflows"] and not shown["errors"]

    # Three rows of ratings lie between the found title and the list.
    for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
        shown = page("press", key)
    assert shown["rated"][-1] == expected[0]["title"] and expected[0]["title"] not in shown["listed"]
    assert shown["focused"] == "listed"
    assert page("click", "#rated li:last-child [aria-pressed=true]")["listed"] == [row["title"] for row in expected]


def test_counts_are_likes(db, site, page, movie_rows):
    publish(db, site, movie_rows, feedback="counts")
    page()
    assert page("type", "alien")["choices"] == ["Like"]
    shown = page("click", "#found button")
    assert shown["listed"] == [row["title"] for row in db.recommend(rate={2: 1})]
    assert shown["reasons"][0] == "Because you like Alien (1979)"


def test_a_missing_or_wrong_file_is_an_error_on_the_page(site, page):
    assert "recommender.duckdb gave HTTP status 404" in page()["errors"][0]
    (site / "recommender.duckdb").write_text("<p>Not found</p>" * 1000)
    assert "not a valid DuckDB database" in page()["errors"][0]
    (site / "duckdb/duckdb-eh.wasm").unlink()
    assert "duckdb-eh.wasm gave HTTP status 404" in page()["errors"][0]
