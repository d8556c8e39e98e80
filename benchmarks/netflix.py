"""Netflix size, on generated ratings, against LensKit. Needs 20 GB of disk, and LensKit 14 GB of memory."""

from functools import partial

from contest import Contest, main
from measure import ROOT, SCRATCH, dbrec, fresh, peer
from scaling import ratings_of

UNFITTED = [f"-m{name}" for name in ("cluster", "pearson_all", "global_mean", "user_mean", "item_mean")]
TYPICAL_USER = "select user_id from user_stats order by abs(n_ratings - 209), 1 limit 1"
SIX_UNRATED = """
select list(item_id) as items
from (from item_stats anti join (from ratings where user_id = {user}) using (item_id) order by {order} limit 6)
"""


def files():
    return ratings_of("netflix") / "train.tsv", ratings_of("netflix") / "test.tsv"


def evaluate(method, checkout):
    return dbrec("evaluate", "-m", method, "--train", files()[0], "--test", files()[1], checkout=checkout)


def lenskit():
    result = peer("lenskit_sampled", *files())
    return result._replace(seconds=result.seconds + result.report["extrapolated"])


def file_of(checkout):
    """The file stays, so that later jobs can be run on their own."""
    return SCRATCH / ("netflix.duckdb" if checkout == ROOT else "netflix-other.duckdb")


def load(source, checkout):
    return dbrec("load", ratings_of("netflix") / source, "--db", fresh(file_of(checkout).name), checkout=checkout)


def on_file(*command, checkout):
    if not file_of(checkout).exists():
        load("training_set", checkout)
    return dbrec(*command, "--db", file_of(checkout), checkout=checkout)


def predict(order, checkout):
    user = on_file("sql", TYPICAL_USER, checkout=checkout).report["user_id"]
    items = on_file("sql", SIX_UNRATED.format(user=user, order=order), checkout=checkout).report["items"]
    return on_file("predict", user, *items, *UNFITTED, checkout=checkout)


def all_lists(checkout):
    return on_file("recommend", "--all", "--to", fresh("lists.csv"), checkout=checkout)


CONTESTS = {
    "evaluate": Contest({name: partial(evaluate, name) for name in ("factors", "item_centered")}, {"lenskit": lenskit}),
    "load": Contest({"combined": partial(load, "combined_data_*.txt"), "per_movie": partial(load, "training_set")}),
    "predict": Contest({"typical": partial(predict, "item_id"), "most_rated": partial(predict, "n_ratings desc")}),
    "fit": Contest({"fit": partial(on_file, "fit")}),
    "lists": Contest({"lists": all_lists}),
}

if __name__ == "__main__":
    main(__doc__, CONTESTS, rounds=1)
