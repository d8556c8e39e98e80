"""Times whole processes, and prints Markdown tables."""

import compileall
import json
import os
import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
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

# pip compiles the peers as it installs them, but leaves a checkout as source.
compileall.compile_dir(ROOT / "dbrec", quiet=1)


class Run(NamedTuple):
    seconds: float
    megabytes: float
    report: dict


def run(*command):
    """Wall time and peak resident memory. The report is the JSON that the process prints, or its first row."""
    started = time.perf_counter()
    with subprocess.Popen([*map(str, command)], stdout=subprocess.PIPE, text=True) as process:
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit(f"Failed: {' '.join(map(str, command))}")
    report = json.loads(printed or "{}") or {}
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Run(seconds, kilobytes * 1024 / 1e6, report[0] if isinstance(report, list) else report)


def apart(function, *arguments, **options):
    """Call it in another process. Memory that this one held would count in the peak of every later child."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments, **options).result()


def dbrec(*arguments):
    return run(sys.executable, "-m", "dbrec", *arguments, *([] if "--to" in arguments else ["--json"]))


def python(script, *arguments):
    return run(sys.executable, "-c", script, *arguments)


def peer(job, *arguments):
    return run(ROOT / ".venv-peers/bin/python", "-W", "ignore", ROOT / "benchmarks/peers.py", job, *arguments)


def median(runs):
    seconds = statistics.median(each.report.get("warm_seconds", each.seconds) for each in runs)
    return Run(seconds, max(each.megabytes for each in runs), runs[0].report)


def fresh(name):
    SCRATCH.mkdir(parents=True, exist_ok=True)
    (SCRATCH / name).unlink(missing_ok=True)
    return SCRATCH / name


def duration(seconds):
    return (
        f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds:,.{2 if seconds < 10 else int(seconds < 100)}f} s"
    )


def heading(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
