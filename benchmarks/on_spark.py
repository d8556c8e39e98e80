"""One fit on DuckDB, and on Spark with one-core executors on this machine, on generated ratings."""

import argparse
import json
import os
import tempfile
from pathlib import Path

from measure import ROOT, dbrec, duration, fresh, heading, pair_rows, row
from scaling import SHAPES, ratings_of

SETTINGS = ("executor.memory=4g", "eventLog.enabled=true", "eventLog.compress=false", "eventLog.rolling.enabled=false")


def fit_on_spark(file, executors, checkout):
    """The seconds of the whole process and of Spark's jobs, and each task's CPU seconds, from Spark's event log."""
    with tempfile.TemporaryDirectory() as logs:
        options = " ".join(f"--conf 'spark.{setting}'" for setting in [*SETTINGS, f"eventLog.dir={logs}"])
        os.environ["PYSPARK_SUBMIT_ARGS"] = f"{options} pyspark-shell"
        master = f"local-cluster[{executors},1,4096]"
        whole = dbrec("fit", "-m", "item_baseline", "--db", file, "--spark", master, checkout=checkout).seconds
        events = [json.loads(line) for log in Path(logs).glob("app*") for line in log.read_text().splitlines()]
    tasks = [event for event in events if event["Event"] == "SparkListenerTaskEnd" and "Task Metrics" in event]
    first = min(task["Task Info"]["Launch Time"] for task in tasks)
    last = max(task["Task Info"]["Finish Time"] for task in tasks)
    return whole, (last - first) / 1000, [task["Task Metrics"]["Executor CPU Time"] / 1e9 for task in tasks]


def main(shape, executors, checkout):
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_SCALA_VERSION="2.13")
    loaded = dbrec("load", ratings_of(shape) / "train.tsv", "--db", file := fresh("spark.duckdb"), checkout=checkout)
    title = f"{loaded.report['ratings']:,} ratings, {pair_rows(file):.2g} pair rows"
    heading(title, "Whole process", "First task to last", "Executor CPU", "Longest task", "Speed-up")
    row("DuckDB", duration(dbrec("fit", "-m", "item_baseline", "--db", file, checkout=checkout).seconds), *[""] * 4)
    wholes = []
    for count in executors:
        whole, working, tasks = fit_on_spark(file, count, checkout)
        wholes.append(whole)
        times = map(duration, (whole, working, sum(tasks), max(tasks)))
        row(f"Spark, {count} executor{'s' * (count > 1)}", *times, f"{wholes[0] / whole:.2f}x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shape", choices=SHAPES, default="10M", help="at 1M, start-up hides the work")
    parser.add_argument("--executors", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--checkout", type=lambda path: Path(path).resolve(), default=ROOT, help="another one to time")
    main(**vars(parser.parse_args()))
