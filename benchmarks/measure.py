"""Times whole processes, and prints Markdown tables."""

import compileall
import json
import os
import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
SCRATCH = ROOT / "build/bench"
WARM = """
import statistics, time
def warm(call, keys):
    seconds = []
    for key in keys:
        started = time.perf_counter()
        call(key)
        seconds.append(time.perf_counter() - started)
    print('{"warm_seconds": %f}' % statistics.median(seconds))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    report: dict


def run(*command, **variables):
    """Wall time and peak resident memory. The report is the JSON that the process prints, or its first row."""
    command, started = [*map(str, command)], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | variables) as process:
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    report = json.loads(printed or "{}") or {}
    report = report[0] if isinstance(report, list) else report
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Run(report.get("warm_seconds", seconds), kilobytes * 1024 / 1e6, report)


def attempt(job, *arguments):
    """None if it fails, so that one failure does not cost the other rows. The job has said why on stderr."""
    try:
        return job(*arguments)
    except subprocess.CalledProcessError:
        return None


def apart(function, *arguments, **options):
    """Call it in another process. Memory that this one held would count in the peak of every later child."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments, **options).result()


@cache
def compiled(checkout):
    """pip compiles the peers as it installs them, but leaves a checkout as source."""
    compileall.compile_dir(checkout / "dbrec", quiet=1)
    return str(checkout)


def python(*arguments, checkout=ROOT):
    return run(sys.executable, "-P", *arguments, PYTHONPATH=compiled(checkout))


def dbrec(*arguments, checkout=ROOT):
    return python("-m", "dbrec", *arguments, *([] if "--to" in arguments else ["--json"]), checkout=checkout)


def peer(job, *arguments):
    return run(ROOT / ".venv-peers/bin/python", "-W", "ignore", ROOT / "benchmarks/peers.py", job, *arguments)


def pair_rows(file):
    """How many pairs of ratings share a user, which is the work of an item-based method."""
    return dbrec("sql", "select sum(n_ratings::double ** 2) / 2 as n from user_stats", "--db", file).report["n"]


def median(runs):
    seconds = statistics.median(each.seconds for each in runs)
    return min(runs, key=lambda each: abs(each.seconds - seconds))._replace(
        seconds=seconds, megabytes=max(each.megabytes for each in runs)
    )


def chosen(named, patterns):
    """The entries whose names match a pattern such as 'pearson*', or all if there is none."""
    return {name: each for name, each in named.items() if any(fnmatchcase(name, one) for one in patterns or ["*"])}


def fresh(name):
    SCRATCH.mkdir(parents=True, exist_ok=True)
    (SCRATCH / name).unlink(missing_ok=True)
    return SCRATCH / name


def duration(seconds):
    if seconds < 0.1:
        return f"{seconds * 1000:.{1 + (seconds < 0.002)}f} ms"
    return f"{seconds:,.{2 if seconds < 10 else int(seconds < 100)}f} s"


def heading(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
