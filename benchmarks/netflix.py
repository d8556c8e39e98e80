"""Netflix size, on generated ratings, against LensKit. Needs 20 GB of disk, and LensKit 14 GB of memory."""

import argparse
from pathlib import Path

from generate import generate
from measure import SCRATCH, apart, dbrec, duration, fresh, heading, peer, row
from scaling import time_questions

PARTS = ("evaluate", "lenskit", "serve")


def timed(label, result):
    rmse = f"{result.report['rmse']:.4f}" if "rmse" in result.report else ""
    row(label, duration(result.seconds), f"{result.megabytes:.0f}", rmse)


def main(folder, parts):
    if not (folder / "probe.txt").exists():
        apart(generate, folder)
    files = folder / "train.tsv", folder / "test.tsv"
    heading("Job", "Time", "Peak MB", "RMSE")
    if "evaluate" in parts:
        ours = dbrec("evaluate", "-m", "item_centered", "--train", files[0], "--test", files[1])
        timed(f"dbrec item_centered, files to {ours.report['n']:,} predictions", ours)
    if "lenskit" in parts:
        theirs = peer("lenskit_sampled", *files)
        timed("LensKit, extrapolated", theirs._replace(seconds=theirs.seconds + theirs.report["extrapolated"]))
        for step in ("load", "fit"):
            row(f"LensKit {step}, measured", duration(theirs.report[f"{step}_seconds"]), "", "")
    if "serve" in parts:
        timed("load combined_data", dbrec("load", folder / "combined_data_*.txt", "--db", fresh("netflix.duckdb")))
        timed("load per-movie files", dbrec("load", folder / "training_set", "--db", file := fresh("netflix.duckdb")))
        methods = [f"-m{name}" for name in ("cluster", "pearson_all", "global_mean", "user_mean", "item_mean")]
        typical = "select user_id from user_stats order by abs(n_ratings - 209), 1 limit 1"
        user = dbrec("sql", typical, "--db", file).report["user_id"]
        for label, order in {"six typical movies": "item_id", "the six most rated": "n_ratings desc"}.items():
            unrated = (
                f"from item_stats anti join (from ratings where user_id = {user}) using (item_id) order by {order}"
            )
            items = dbrec("sql", f"select list(item_id) as items from ({unrated} limit 6)", "--db", file).report[
                "items"
            ]
            timed(f"predict {label}, nothing fitted", dbrec("predict", user, *items, *methods, "--db", file))
        timed("fit", dbrec("fit", "--db", file))
        time_questions(file)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=SCRATCH / "netflix")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    main(**vars(parser.parse_args()))
