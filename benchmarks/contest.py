"""Runs dbrec's jobs in turn with their rivals: the peers, or the same jobs in another checkout."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from measure import ROOT, Run, attempt, chosen, duration, heading, median, row

# What a job may report, and how it is shown.
FIGURES = {
    "rmse": "RMSE {:.4f}",
    "ndcg": "nDCG@10 {:.4f}",
    "nanoseconds": "{:.0f} ns a pair row",
    "load_seconds": "load {:.0f} s",
    "fit_seconds": "fit {:.0f} s",
    "extrapolated": "{:.0f} s extrapolated",
}


class Contest(NamedTuple):
    ours: dict[str, Callable[..., Run]]  # each takes the checkout to run
    peers: dict[str, Callable[[], Run]] = {}  # noqa: RUF012
    judged_by: str = "seconds"
    once: bool = False  # whether the peers are too slow to repeat


class Entrant(NamedTuple):
    label: str
    job: Callable[[], Run]
    rounds: int
    rivals: tuple[str, ...] = ()


def entrants(contest, options):
    """In running order: each of dbrec's jobs follows its rivals, so that its row is whole once it is measured."""
    peers = {} if options.against else chosen(contest.peers, options.only)
    yield from (Entrant(name, job, 1 if contest.once else options.rounds) for name, job in peers.items())
    for name, job in chosen(contest.ours, options.only).items():
        rivals = tuple(peers)
        if options.against:
            rivals = (f"{options.against.name} {name}",)
            yield Entrant(*rivals, partial(job, checkout=options.against.resolve()), options.rounds)
        yield Entrant(f"dbrec {name}", partial(job, checkout=ROOT), options.rounds, rivals)


def lead(ours, rivals, judged_by):
    """How many times faster dbrec is than each rival, or how many times higher it scores than the best."""
    if judged_by == "seconds":
        return ", ".join(f"{run.seconds / ours.seconds:.2f}x {name}" for name, run in rivals.items())
    best = sorted(rivals, key=lambda name: rivals[name].report[judged_by])[-1:]
    return "".join(f"{ours.report[judged_by] / rivals[name].report[judged_by]:.2f}x {name}" for name in best)


def hold(name, contest, options):
    """Print each entrant's row as its last round ends. Returns whether every job ran."""
    field, results = list(entrants(contest, options)), {}
    runs = {entrant.label: [] for entrant in field}
    if field:
        heading(name, "Time", "Peak MB", "Result", "dbrec's lead")
    for number in range(1, options.rounds + 1):
        for label, job, rounds, rivals in field:
            if number > rounds or None in runs[label]:
                continue
            runs[label].append(run := attempt(job))
            if run is None:
                row(label, "failed", "", "", "")
            elif number < rounds:
                print(f"  round {number}, {label}: {duration(run.seconds)}", file=sys.stderr)
            else:
                run = results[label] = median(runs[label])
                figures = [text.format(run.report[key]) for key, text in FIGURES.items() if run.report.get(key)]
                ahead = lead(run, {rival: results[rival] for rival in rivals if rival in results}, contest.judged_by)
                row(label, duration(run.seconds), f"{run.megabytes:.0f}", ", ".join(figures), ahead)
    return len(results) == len(field)


def main(description, contests, rounds):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("contests", nargs="*", help=f"names or patterns, by default all: {' '.join(contests)}")
    parser.add_argument("--only", nargs="+", metavar="JOB", help="the jobs to run in them, by name or pattern")
    parser.add_argument("--rounds", type=int, default=rounds)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="another checkout, in place of the peers")
    options = parser.parse_args()
    if options.against and not (options.against / "dbrec/__main__.py").exists():
        parser.error(f"{options.against} is not a checkout of dbrec")
    held = {}
    for pattern in options.contests or ["*"]:
        held |= chosen(contests, [pattern]) or parser.error(f"no contest is named {pattern}")
    jobs = {name: job for contest in held.values() for name, job in (contest.ours | contest.peers).items()}
    for pattern in options.only or []:
        if not chosen(jobs, [pattern]):
            parser.error(f"no job is named {pattern}. Choose from: {' '.join(jobs)}")
    finished = [hold(name, contest, options) for name, contest in held.items()]
    sys.exit(not all(finished))
