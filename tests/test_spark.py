"""Spark against DuckDB, on a cluster of two executor processes. Run by `make test-spark`."""

import os
import socket

import duckdb
import pandas as pd
import pytest
import samples

import dbrec

pytestmark = pytest.mark.spark
ROWS = samples.ratings(12, users=300, items=20, values=samples.SCALES["half stars"], text_ids=True, density=0.8)


@pytest.fixture(scope="module")
def session():
    from pyspark.sql import SparkSession

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_SCALA_VERSION="2.13")
    builder = SparkSession.builder.master("local-cluster[2,1,1024]").config("spark.ui.enabled", "false")
    spark = builder.config("spark.sql.shuffle.partitions", 2).getOrCreate()
    yield spark
    spark.stop()


@pytest.fixture
def cluster(session, tmp_path):
    yield {"spark": session, "staging": tmp_path / "staging"}
    assert not list((tmp_path / "staging").glob("*"))


def assert_same(theirs, ours):
    assert len(ours)
    assert list(theirs) == [pytest.approx(row, abs=1e-6) for row in ours]


def test_every_predictor_matches(db, cluster, session):
    db.load(list(ROWS))
    question = {
        "pairs": [*samples.all_pairs(ROWS)[::7], ("nobody", "001")],
        "methods": ["all", "pearson:k=3:reg_item=9"],
    }
    assert_same(db.predict(**question, **cluster), db.predict(**question))
    assert session._jsc.sc().getExecutorMemoryStatus().size() == 3  # and the driver


def test_new_users_match(db, cluster):
    job = {"methods": ["cosine", "item_baseline"], "train": list(ROWS), "given": 3, "predictions": True}
    assert_same(db.evaluate(**job, **cluster).predictions, db.evaluate(**job).predictions)


def test_a_fit_from_parquet_gives_the_same_file(db, cluster, tmp_path):
    (tmp_path / "ratings.parquet").mkdir()
    rows = pd.DataFrame(ROWS, columns=["user_id", "item_id", "rating"])
    duckdb.from_df(rows).write_parquet(str(tmp_path / "ratings.parquet/part-0.parquet"))
    answers = []
    for options in (cluster, {}):
        db.load(tmp_path / "ratings.parquet", replace=True, **options)
        db.fit(["item_baseline", "ease", "pearson:keep=4"], **options)
        answers.append(
            [db.recommend(all=True), db.sql("from recommend('001')"), db.sql("from user_similarity order by all")]
        )
    for theirs, ours in zip(*answers, strict=True):
        assert_same(theirs, ours)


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


def test_the_command_starts_and_stops_its_own_spark(cli, movies, monkeypatch):
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    assert "manhattan" in cli("fit", "-m", "manhattan", "--spark", "local[2]")


def test_an_unreachable_master_and_missing_java_are_named(cli, movies, monkeypatch, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        master = f"spark://127.0.0.1:{closed.getsockname()[1]}"
        assert "Cannot reach" in cli("fit", "--spark", master, "--staging", tmp_path, fails=True)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    assert "needs Java 17" in cli("fit", "--spark", "local[2]", fails=True)
