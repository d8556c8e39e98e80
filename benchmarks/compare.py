"""dbrec and its peers, in turn, on the same MovieLens files. DBREC_DATA holds the unpacked ml-100k and ml-1m."""

import argparse
import os
from functools import partial
from pathlib import Path

import duckdb
from measure import WARM, dbrec, duration, fresh, heading, median, peer, python, row

from dbrec.methods.catalog import PREDICTORS

LISTS = """
import dbrec, sys
with dbrec.connect(sys.argv[1]) as db:
    db.load(sys.argv[2])
    db.fit()
    db.recommend(all=True).write(sys.argv[3])
"""
FIRST_LIST = "import dbrec, sys; dbrec.connect(sys.argv[1]).recommend(1)"
WARM_LIST = WARM + "import dbrec, sys; warm(dbrec.connect(sys.argv[1]).recommend, range(1, 201))"
NDCG = """
with liked as (select column0 as user_id, column1 as item_id from read_csv($test, header = false) where column2 >= 4),
ideal as (
    select user_id, list_sum([1 / log2(rank + 2) for rank in range(least(count(*), 10))]) as gain from liked group by 1
),
found as (
    select user_id, sum(1 / log2(rank + 1)) as gain from read_csv($lists) join liked using (user_id, item_id) group by 1
)
select avg(coalesce(found.gain, 0) / ideal.gain) from ideal left join found using (user_id)
"""


def split_of(folder):
    """The folder's own train.tsv and test.tsv, or else a seeded 80/20 split of its ratings.dat."""
    if (folder / "train.tsv").exists():
        return folder / "train.tsv", folder / "test.tsv"
    ratings = duckdb.read_csv(str(folder / "ratings.dat"), sep="::", header=False).select("column0, column1, column2")
    files = fresh("train.tsv"), fresh("test.tsv")
    for file, side in zip(files, ("> 0", "= 0"), strict=True):
        ratings.filter(f"md5_number_lower(column0 || ':' || column1) % 5 {side}").to_csv(
            str(file), sep="\t", header=False
        )
    return files


def predicting(files, methods, peers):
    ours = {name: partial(dbrec, "evaluate", "-m", name, "--train", files[0], "--test", files[1]) for name in methods}
    return ours, {name: partial(peer, name, *files) for name in peers}


def listing(train, test):
    def scored(job):
        result = job(lists := fresh("lists.csv"))
        result.report["ndcg"] = duckdb.execute(NDCG, {"test": str(test), "lists": str(lists)}).fetchall()[0][0]
        return result

    ours = partial(scored, lambda lists: python(LISTS, fresh("lists.duckdb"), train, lists))
    peers = {name: partial(scored, partial(peer, name, train)) for name in ("lenskit_lists", "implicit_lists")}
    return {"load, fit, all lists": ours}, peers


def serving(train, script, users):
    file, models = fresh("serving.duckdb"), {}
    dbrec("load", train, "--db", file)
    dbrec("fit", "--db", file)
    for name, job in {"lenskit": "lenskit_save", "lenskit_save_nbrs_200": "lenskit_save_200"}.items():
        peer(job, train, model := fresh(f"{name}.pickle"))
        models[name] = partial(peer, "lenskit_serve", model, users)
    return {"recommend(user)": partial(python, script, file)}, models


def contests(data):
    small, large = (data / "ml-100k/u1.base", data / "ml-100k/u1.test"), split_of(data / "ml-1m")
    neighborly = [method for method in PREDICTORS if method.kind == "neighbors"]
    by_user = [method.name for method in neighborly if method.axis == "user" and method.name != "user_centered"]
    return {
        "item": lambda: predicting(large, ["item_centered"], ["cornac_item", "lenskit_item", "surprise_item"]),
        "default": lambda: predicting(large, ["item_baseline"], ["surprise_baseline", "surprise_svd"]),
        "centered": lambda: predicting(large, ["user_centered"], ["lenskit_user"]),
        "user": lambda: predicting(large, by_user, ["cornac_pearson", "cornac_cosine"]),
        "small": lambda: predicting(
            small, [method.name for method in neighborly], ["surprise_basic", "surprise_pearson", "cornac_pearson"]
        ),
        "lists": lambda: listing(*large),
        "first": lambda: serving(large[0], FIRST_LIST, 1),
        "warm": lambda: serving(large[0], WARM_LIST, 200),
    }


def compare(name, ours, peers, rounds):
    """One job of dbrec's is compared with each peer, and several are each compared with the fastest peer."""
    jobs = ours | peers
    each_round = [{label: job() for label, job in jobs.items()} for _ in range(rounds)]
    results = {label: median([runs[label] for runs in each_round]) for label in jobs}
    fastest = min(results[label].seconds for label in peers)
    heading(name, "Time", "Peak MB", "RMSE or nDCG@10", "dbrec's speed-up")
    for label, (seconds, megabytes, report) in results.items():
        accuracy = report.get("rmse", report.get("ndcg"))
        if len(ours) > 1:
            ratio = f"{fastest / seconds:.2f}x" if label in ours else ""
        else:
            ratio = "" if label in ours else f"{seconds / results[next(iter(ours))].seconds:.2f}x"
        label = f"dbrec {label}" if label in ours else label
        row(label, duration(seconds), f"{megabytes:.0f}", f"{accuracy:.4f}" if accuracy else "", ratio)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("contests", nargs="*", help="item default centered user small lists first warm; by default all")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if "DBREC_DATA" not in os.environ:
        parser.error("set DBREC_DATA")
    for name, entrants in contests(Path(os.environ["DBREC_DATA"])).items():
        if name in options.contests or not options.contests:
            compare(name, *entrants(), options.rounds)
