"""Writes seeded, generated ratings with Netflix's long tails and learnable tastes, in Netflix's layouts."""

import argparse
from contextlib import ExitStack
from pathlib import Path
from statistics import NormalDist

import duckdb
import numpy as np

RATINGS, USERS, ITEMS = 100_480_507, 480_189, 17_770
PROBE_SHARE = 0.014
TASTES = 6
BATCH_ROWS = 2_000_000
LAYOUTS = ("tsv", "folder", "combined")


def long_tail(count, total, median_share, most):
    """Falling log-normal sizes that add up to `total`, with the median at a share of the mean, easing into `most`."""
    quantiles = np.array([NormalDist().inv_cdf(1 - (at + 0.5) / count) for at in range(count)])
    low, high = 0.0, 6.0
    for _ in range(40):
        spread = (low + high) / 2
        sizes = most * -np.expm1(-total / count * median_share * np.exp(spread * quantiles) / most)
        low, high = (spread, high) if sizes.sum() < total else (low, spread)
    return np.maximum(sizes, 1)


def appetites(user_sizes, item_sizes):
    """Weights a and b that give those sizes when user u rates item i with probability 1 - exp(-a[u] b[i])."""
    sizes = [user_sizes, item_sizes]
    knots = [np.unique(np.geomspace(1, len(each), 300).astype(int) - 1) for each in sizes]
    weights = [user_sizes / user_sizes.sum(), item_sizes.copy()]
    for side in [0, 1] * 25:
        others = np.add.reduceat(weights[1 - side], knots[1 - side])
        counts = np.diff(knots[1 - side], append=len(sizes[1 - side]))
        expected = -np.expm1(-np.outer(weights[side][knots[side]], others / counts)) @ counts
        correction = sizes[side][knots[side]] / expected
        weights[side] *= np.interp(np.arange(len(sizes[side])), knots[side], correction)
    return weights


def movies(ratings, users, items, seed):
    """For each movie in turn, a dict of arrays with one entry per rating."""
    random = np.random.default_rng(seed)
    dense = ratings / users / items
    user_sizes = long_tail(users, ratings, max(0.46, dense), 0.993 * items)
    item_sizes = long_tail(items, ratings, max(0.099, dense), max(0.485, dense**0.25) * users)
    appetite, reach = appetites(user_sizes, item_sizes)
    before, user_ids = np.cumsum(appetite), random.choice(int(users * 5.5), users, replace=False) + 1
    taste, generosity = random.normal(0, 0.5, (users, TASTES)), random.normal(3.65, 0.42, users)
    for item, pull in enumerate(random.permutation(reach), 1):
        if pull * before[-1] > users / 8:
            raters = np.flatnonzero(random.random(users) < -np.expm1(-pull * appetite))
        else:
            raters = np.unique(
                np.searchsorted(before, random.random(random.poisson(pull * before[-1]) or 1) * before[-1])
            )
        raters = random.permutation(raters)
        liking = generosity[raters] + random.normal(0, 0.42) + taste[raters] @ random.normal(0, 0.45, TASTES)
        yield {
            "item": np.full(len(raters), item),
            "rater": user_ids[raters],
            "stars": np.clip(np.rint(random.normal(liking, 0.75)), 1, 5).astype(np.int8),
            "age": random.integers(2243, size=len(raters), dtype=np.int32),
            "probed": random.random(len(raters)) < PROBE_SHARE,
        }


def batches(each_movie):
    waiting, rows = [], 0
    for movie in each_movie:
        if rows > BATCH_ROWS:
            yield waiting
            waiting, rows = [], 0
        waiting.append(movie)
        rows += len(movie["item"])
    yield waiting


def generate(folder, ratings=RATINGS, users=None, items=None, seed=0, layouts=LAYOUTS):
    """By default users and items both shrink with the root of the ratings, which keeps Netflix's density."""
    users, items = (
        users or round(USERS * (ratings / RATINGS) ** 0.5),
        items or round(ITEMS * (ratings / RATINGS) ** 0.5),
    )
    (folder / "training_set").mkdir(parents=True, exist_ok=True)
    (folder / "movie_titles.txt").write_text(
        "".join(f"{at},{1950 + at % 56},Movie {at}\n" for at in range(1, items + 1))
    )
    sql = duckdb.connect()

    def text_by_movie(line, where="true"):
        return sql.execute(
            f"select item, string_agg(concat({line}, chr(10)), '') from batch where {where} group by 1 order by 1"
        ).fetchall()

    with ExitStack() as stack:
        names = ["train.tsv", "test.tsv", "probe.txt", *(f"combined_data_{part}.txt" for part in range(1, 5))]
        train, test, probe, *parts = (stack.enter_context((folder / name).open("w")) for name in names)
        for batch in batches(movies(ratings, users, items, seed)):
            sql.register("batch", {name: np.concatenate([movie[name] for movie in batch]) for name in batch[0]})
            probe.writelines(f"{item}:\n{text}" for item, text in text_by_movie("rater", "probed"))
            for file, where in [(train, "not probed"), (test, "probed")] if "tsv" in layouts else []:
                file.writelines(text for _, text in text_by_movie("rater, chr(9), item, chr(9), stars", where))
            for item, text in (
                text_by_movie("rater, ',', stars, ',', date '2005-12-31' - age") if {*layouts} - {"tsv"} else []
            ):
                if "folder" in layouts:
                    (folder / f"training_set/mv_{item:07d}.txt").write_text(f"{item}:\n{text}")
                if "combined" in layouts:
                    parts[(item - 1) * 4 // items].write(f"{item}:\n{text}")
    return folder


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--ratings", type=int, default=RATINGS)
    for option in ("--users", "--items"):
        parser.add_argument(option, type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--layouts", nargs="+", choices=LAYOUTS, default=LAYOUTS)
    generate(**vars(parser.parse_args()))
