"""Spark against DuckDB. `make test-spark` runs this once for each kind of Spark, named in DBREC_TEST_SPARK."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import duckdb
import pandas as pd
import pytest
import samples

import dbrec

pytestmark = pytest.mark.spark
ROWS = samples.ratings(12, users=300, items=20, values=samples.SCALES["half stars"], text_ids=True, density=0.8)


KIND = os.environ.get("DBREC_TEST_SPARK", "newest")
CONNECT = KIND == "connect"
# The Connect server is the newest Spark again, so that run is about moving tables, and asks for less SQL.
not_on_connect = pytest.mark.skipif(CONNECT, reason="the newest Spark has run this SQL")
# These jobs are tiny, so compiling them well would take longer than running them.
QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
SETTINGS = {
    "spark.master": "local-cluster[2,1,1024]" if KIND == "newest" else "local[2]",
    "spark.ui.enabled": "false",
    "spark.sql.shuffle.partitions": "2",
    "spark.driver.extraJavaOptions": QUICK_JVM,
    "spark.executor.extraJavaOptions": QUICK_JVM,
}


@pytest.fixture(scope="module", autouse=True)
def loopback():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_SCALA_VERSION", "2.13")
        yield


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """What --spark takes: a Connect server of our own, or a master."""
    if not CONNECT:
        yield "local[2]"
        return
    import pyspark

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    binding = {"spark.connect.grpc.binding.address": "127.0.0.1", "spark.connect.grpc.binding.port": port}
    home = Path(pyspark.__file__).parent
    command = [home / "bin/spark-submit", "--class", "org.apache.spark.sql.connect.service.SparkConnectServer"]
    command += [word for name, value in (SETTINGS | binding).items() for word in ("--conf", f"{name}={value}")]
    variables = os.environ | {"SPARK_HOME": str(home), "PYSPARK_PYTHON": sys.executable}
    with subprocess.Popen([*command, "spark-internal"], cwd=tmp_path_factory.mktemp("server"), env=variables) as server:
        try:
            while not is_listening(port):
                assert server.poll() is None
                time.sleep(0.2)
            yield f"sc://127.0.0.1:{port}"
        finally:
            server.terminate()


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def session(address):
    from pyspark.sql import SparkSession

    builder = SparkSession.builder.remote(address) if CONNECT else SparkSession.builder.config(map=SETTINGS)
    spark = builder.getOrCreate()
    yield spark
    spark.stop()


@pytest.fixture
def staging(tmp_path):
    """A folder with an awkward name, whose other contents must survive. Connect leaves an empty folder in it."""
    (folder := tmp_path / "on [the] cluster 100%").mkdir()
    (other := folder / "other.parquet").touch()
    yield folder
    assert [path for path in folder.rglob("*") if path.is_file() or not CONNECT] == [other]


@pytest.fixture
def cluster(session, staging):
    return {"spark": session, "staging": staging}


def assert_same(theirs, ours):
    assert len(ours)
    assert list(theirs) == [pytest.approx(row, abs=1e-6) for row in ours]


def test_every_predictor_matches(db, cluster, session):
    db.load(list(ROWS))
    question = {
        "pairs": [*samples.all_pairs(ROWS)[::7], ("nobody", "001")],
        "methods": [
            *(["cosine_per_dimension", "slope_one"] if CONNECT else ["all"]),
            "0.7*pearson:k=3:reg_item=9 + 0.3*factors",
        ],
    }
    assert_same(db.predict(**question, **cluster), db.predict(**question))
    if KIND == "newest":
        assert session._jsc.sc().getExecutorMemoryStatus().size() == 3  # and the driver


def test_an_own_weight_keeps_duckdbs_meaning(db, cluster, notes, tmp_path):
    """To Spark, log is natural and ^ is exclusive or."""
    (weight := tmp_path / "mine.sql").write_text("xy / sqrt(xx * yy) * (1 + log(overlap)) ^ 2")
    job = {"methods": f"pearson:weight={weight}", "train": list(ROWS), "holdout": 0.1, "predictions": True}
    assert_same(db.evaluate(**job, **cluster).predictions, db.evaluate(**job).predictions)
    assert any("not on Spark" in note for note in notes)


def test_a_plain_fit_gives_the_same_answers(movies, cluster, movie_rows):
    answers = []
    for options in (cluster, {}):
        movies.load([(*row, f"2020-01-{at % 28 + 1:02}") for at, row in enumerate(movie_rows)], replace=True)
        assert [row["method"] for row in movies.fit(**options)] == ["factors", "up_next"]
        answers.append([*movies.recommend(all=True), *movies.sql("from predict(7, 9)")])
    assert_same(*answers)


@not_on_connect
def test_new_users_match(db, cluster):
    job = {"methods": ["cosine", "item_baseline"], "train": list(ROWS), "given": 3, "predictions": True}
    assert_same(db.evaluate(**job, **cluster).predictions, db.evaluate(**job).predictions)


@pytest.mark.parametrize("broadcast", [True, pytest.param(False, marks=not_on_connect)])
def test_a_fit_from_parquet_gives_the_same_file(db, cluster, tmp_path, broadcast, monkeypatch):
    """The matrix of items is dense, so one triangle comes back. That of users is ranked on the cluster."""
    if not broadcast:
        monkeypatch.setattr("dbrec.engine.spark._LARGEST_BROADCAST", 0)
    (tmp_path / "ratings.parquet").mkdir()
    rows = pd.DataFrame(ROWS, columns=["user_id", "item_id", "rating"])
    duckdb.from_df(rows).write_parquet(str(tmp_path / "ratings.parquet/part-0.parquet"))
    answers = []
    for options in (cluster, {}):
        db.load(tmp_path / "ratings.parquet", replace=True, **options)
        db.fit(["item_baseline", "ease", "up_next:max_items=12", "pearson:keep=4"], **options)
        lists = [db.recommend(all=True, method=method) for method in ("ease", "up_next")]
        stored = [db.sql(f"from {side}_similarity order by all") for side in ("user", "item")]
        answers.append([*lists, *stored, db.sql("from recommend('001')")])
    for theirs, ours in zip(*answers, strict=True):
        assert_same(theirs, ours)


@pytest.mark.skipif(KIND != "newest", reason="one kind is enough at this size")
def test_all_of_u1_matches(db, cluster, data):
    job = {"methods": ["pearson", "item_baseline"], "train": data("ml-100k/u1.base"), "test": data("ml-100k/u1.test")}
    theirs, ours = (db.evaluate(**job, predictions=True, **options).predictions for options in (cluster, {}))
    assert_same(theirs, ours)


def test_a_failed_job_changes_nothing(movies, cluster, session, tmp_path):
    before = samples.stored(movies)
    broken = session.sql(
        "select id as user_id, id as item_id, cast(raise_error('broken') as int) as rating from range(5)"
    )
    with pytest.raises(dbrec.DbrecError, match=r"Spark failed.*broken"):
        movies.load(broken, append=True, **cluster)
    assert samples.stored(movies) == before


@not_on_connect
def test_a_sparse_catalog_gives_the_same_lists(db, cluster):
    db.load(list(samples.ratings(5, users=40, items=90, density=0.1)))
    answers = []
    for options in (cluster, {}):
        db.fit("up_next:max_items=30", **options)
        answers.append(list(db.recommend(all=True)))
    assert_same(*answers)


def test_a_table_of_several_files_travels_whole(db, cluster, monkeypatch):
    for module in ("spark", "staging"):
        monkeypatch.setattr(f"dbrec.engine.{module}.ROWS_IN_A_FILE", len(ROWS) // 2 - 1)
    job = {"methods": "baseline", "train": list(ROWS), "holdout": 0.1, "predictions": True}
    assert_same(db.evaluate(**job, **cluster).predictions, db.evaluate(**job).predictions)


def test_a_data_frame_loads(db, cluster, session):
    frame = session.sql("select id as user_id, 'é' || id as item_id, id % 5 + 1 as rating from range(7)")
    db.load(frame, **cluster)
    stored = db.sql("select user_id, item_id, rating from ratings order by 1").rows
    assert list(stored) == [(at, f"é{at}", at % 5 + 1) for at in range(7)]


def test_the_command_has_its_own_session_and_a_space_in_tmpdir(cli, movies, address, staging, monkeypatch):
    with tempfile.TemporaryDirectory(prefix="a b ") as folder:
        monkeypatch.setenv("TMPDIR", folder)
        monkeypatch.setenv("JDK_JAVA_OPTIONS", QUICK_JVM)
        cli("fit", "-m", "manhattan", "--spark", address, *(["--staging", staging] if CONNECT else []))
    theirs = list(movies.sql("from user_similarity order by all"))
    movies.fit("manhattan")
    assert_same(theirs, movies.sql("from user_similarity order by all"))


def test_an_unreachable_spark_is_named_without_its_token(cli, movies, staging):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}"
        master = f"sc://{place}/;token=hidden" if CONNECT else f"spark://{place}"
        message = cli("fit", "--spark", master, "--staging", staging, fails=True)
        assert "Cannot reach" in message
        assert "hidden" not in message
        assert "needs --staging" in cli("fit", "--spark", master, fails=True)


def test_missing_java_is_named(cli, movies, monkeypatch, tmp_path):
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    assert "needs Java 17" in cli("fit", "--spark", "local[2]", fails=True)
