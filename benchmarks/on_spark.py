"""One fit on DuckDB, and on Spark with one and two executors on this machine, on generated ratings."""

import os

from measure import dbrec, duration, fresh, heading, row
from scaling import ratings_of

if __name__ == "__main__":
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_SCALA_VERSION="2.13")
    os.environ["PYSPARK_SUBMIT_ARGS"] = "--executor-memory 4g pyspark-shell"
    heading("Ratings", "Pair rows, both triangles", "DuckDB", "One executor", "Two executors")
    loaded = dbrec("load", ratings_of("1M") / "train.tsv", "--db", file := fresh("spark.duckdb")).report
    pairs = dbrec("sql", "select sum(n_ratings::double ** 2) as n from user_stats", "--db", file).report["n"]
    places = [[], *(["--spark", f"local-cluster[{executors},1,4096]"] for executors in (1, 2))]
    times = [duration(dbrec("fit", "-m", "item_baseline", "--db", file, *place).seconds) for place in places]
    row(f"{loaded['ratings']:,}", f"{pairs:.2g}", *times)
