"""One fit on DuckDB, and on Spark with one-core executors on this machine, on generated ratings."""

import argparse
import json
import os
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from generate import generate
from measure import ROOT, SCRATCH, apart, dbrec, duration, fresh, heading, pair_rows, row
from scaling import ratings_of

SETTINGS = ("executor.memory=4g", "eventLog.enabled=true", "eventLog.compress=false", "eventLog.rolling.enabled=false")
COLUMNS = ("Whole process", "Heaviest stage", "Its tasks", "Longest / mean", "Executor CPU")


class Fit(NamedTuple):
    seconds: float
    stage_seconds: float  # of the stage that takes the most CPU time, which is the pair join
    task_cpu: list[float]  # in that stage
    cpu: float

    def cells(self):
        skew = max(self.task_cpu) / statistics.mean(self.task_cpu)
        return (
            duration(self.seconds),
            duration(self.stage_seconds),
            len(self.task_cpu),
            f"{skew:.2f}",
            duration(self.cpu),
        )


def loaded(folder, checkout):
    """Each checkout loads its own file, since their formats may differ."""
    dbrec("load", folder / "train.tsv", "--db", file := fresh("spark.duckdb"), checkout=checkout)
    return file


def title(file):
    ratings = dbrec("sql", "select count(*) as n from ratings", "--db", file).report["n"]
    return f"{ratings:,} ratings, {pair_rows(file):.2g} pair rows"


def fit(file, *options, checkout=ROOT):
    return dbrec("fit", "-m", "item_baseline", "--db", file, *options, checkout=checkout).seconds


def cpu_of(task):
    return task["Task Metrics"]["Executor CPU Time"] / 1e9


def fit_on_spark(file, executors, checkout=ROOT):
    """All but the time of the whole process comes from Spark's event log."""
    with tempfile.TemporaryDirectory() as logs:
        options = " ".join(f"--conf 'spark.{setting}'" for setting in [*SETTINGS, f"eventLog.dir={logs}"])
        os.environ["PYSPARK_SUBMIT_ARGS"] = f"{options} pyspark-shell"
        seconds = fit(file, "--spark", f"local-cluster[{executors},1,4096]", checkout=checkout)
        events = [json.loads(line) for log in Path(logs).glob("app*") for line in log.read_text().splitlines()]
    stages = defaultdict(list)
    for event in events:
        if event["Event"] == "SparkListenerTaskEnd" and "Task Metrics" in event:
            stages[event["Stage ID"]].append(event)
    heaviest = max(stages.values(), key=lambda tasks: sum(map(cpu_of, tasks)))
    first = min(task["Task Info"]["Launch Time"] for task in heaviest)
    last = max(task["Task Info"]["Finish Time"] for task in heaviest)
    cpu = sum(cpu_of(task) for tasks in stages.values() for task in tasks)
    return Fit(seconds, (last - first) / 1000, [*map(cpu_of, heaviest)], cpu)


def compare_checkouts(other):
    fits = []
    for checkout in (other, ROOT):
        file = loaded(ratings_of("1M"), checkout)
        fits.append(fit_on_spark(file, 2, checkout))
    heading(title(file), *COLUMNS, "Share of the other's CPU")
    for name, each in zip(("The other checkout", "This checkout"), fits, strict=True):
        row(f"{name}, 2 executors", *each.cells(), f"{each.cpu / fits[0].cpu:.2f}")


def compare_executors(users):
    """Few users with many ratings each make many pairs, so that the cluster's work hides its start-up."""
    file = loaded(apart(generate, SCRATCH / "spark", 3 * 10**6, users, 3000, layouts=["tsv"]), ROOT)
    heading(title(file), *COLUMNS, "Speed-up, whole", "Speed-up, stage")
    row("DuckDB", duration(fit(file)), *[""] * 6)
    row("1 executor", *(one := fit_on_spark(file, 1)).cells(), "", "")
    two = fit_on_spark(file, 2)
    gains = (one.seconds / two.seconds, one.stage_seconds / two.stage_seconds)
    row("2 executors", *two.cells(), *(f"{gain:.2f}x" for gain in gains))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, help="another checkout, whose executor CPU time is compared at 1M")
    parser.add_argument("--users", type=int, default=10_000, help="who share 3M ratings: fewer make a longer job")
    options = parser.parse_args()
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_SCALA_VERSION="2.13")
    if options.against:
        compare_checkouts(options.against.resolve())
    compare_executors(options.users)
