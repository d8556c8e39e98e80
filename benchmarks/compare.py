"""dbrec and its peers, in turn, on the same files. DBREC_DATA holds the published ratings, each set in its folder."""

from functools import cache, partial

from contest import Contest, main
from measure import ROOT, WARM, apart, dbrec, fresh, pair_rows, peer, python
from scaling import layouts_of, ratings_of
from splits import DATED, last_five, ml_1m, ndcg, u1

LARGE_FACTORS = "factors:k=32:features=64"
BY_USER = [
    *("cluster", "pearson_all", "cosine_scaled", "manhattan"),
    *(f"{name}{kind}" for name in ("cosine", "pearson") for kind in ("", "_iuf", "_amplified", "_per_dimension")),
]
NEIGHBORLY = [*BY_USER, "user_centered", "adjusted_cosine", "item_centered", "item_baseline"]
LIST_PEERS = "implicit_als implicit_als_32 implicit_cosine_100 lenskit_knn lenskit_als lenskit_popular".split()  # noqa: SIM905

ALL_LISTS = """
import dbrec, sys
file, train, lists, *methods = sys.argv[1:]
with dbrec.connect(file) as db:
    db.load(train)
    db.fit(methods or None)
    db.recommend(all=True, method=methods[0] if methods else None).write(lists)
"""
FIRST_LIST = "import dbrec, sys; dbrec.connect(sys.argv[1]).recommend(1)"
BY_LIBRARY = f"{WARM}import dbrec, sys; warm(dbrec.connect(sys.argv[1]).recommend, range(1, 201))"
BY_SQL = f"""{WARM}
import duckdb, sys
db = duckdb.connect(sys.argv[1], read_only=True)
warm(lambda user: db.execute(sys.argv[2], [user]).fetchall(), range(1, 201))
"""


def evaluate(split, method, checkout):
    train, test = split()
    return dbrec("evaluate", "-m", method, "--train", train, "--test", test, checkout=checkout)


def predicting(split, methods, peers, **options):
    ours = {name: partial(evaluate, split, name) for name in methods}
    return Contest(ours, {name: partial(lambda job: peer(job, *split()), name) for name in peers}, **options)


def scored(split, job):
    """Run a job that turns a file of ratings into a file of everyone's top 10, and add their nDCG to its report."""
    train, test = split()
    result = job(train, lists := fresh("lists.csv"))
    return result._replace(report={"ndcg": apart(ndcg, train, test, lists)})


def peers_lists(split, peers):
    return {name: partial(scored, split, partial(peer, name)) for name in peers}


def all_lists(*methods, checkout):
    return scored(
        ml_1m, lambda *files: python("-c", ALL_LISTS, fresh("lists.duckdb"), *files, *methods, checkout=checkout)
    )


def ranking(name):
    split = partial(last_five, name)
    ours = {method: partial(evaluate, split, method) for method in ("up_next", "ease", "trending")}
    return Contest(ours, peers_lists(split, LIST_PEERS), judged_by="ndcg", once=True)


@cache
def fitted(checkout):
    dbrec("load", ml_1m()[0], "--db", file := fresh(f"serving-{checkout == ROOT}.duckdb"), checkout=checkout)
    dbrec("fit", "--db", file, checkout=checkout)
    return file


@cache
def with_lists(checkout):
    dbrec("recommend", "--all", "--into", "lists", "--db", fitted(checkout), checkout=checkout)
    return fitted(checkout)


@cache
def pickled(job):
    peer(job, ml_1m()[0], model := fresh(f"{job}.pickle"))
    return model


def serving(script, *arguments, file=fitted):
    return lambda checkout: python("-c", script, file(checkout), *arguments, checkout=checkout)


def lenskit_serving(users):
    return {
        "lenskit": lambda: peer("lenskit_serve", pickled("lenskit_save"), users),
        "lenskit_200": lambda: peer("lenskit_serve", pickled("lenskit_save_200"), users),
    }


def wide(*command, checkout):
    """A command on a sparse catalog of 200,000 items, with its cost for each pair row."""
    dbrec("load", ratings_of("wide") / "train.tsv", "--db", file := fresh("wide.duckdb"), checkout=checkout)
    pairs, result = pair_rows(file), dbrec(*command, "--db", file, checkout=checkout)
    return result._replace(report=result.report | {"nanoseconds": result.seconds / pairs * 1e9})


def wide_evaluation(checkout):
    return wide("evaluate", "-m", "item_centered", "--test", ratings_of("wide") / "test.tsv", checkout=checkout)


def load(name, checkout):
    return dbrec("load", layouts_of(4_000_000) / name, "--db", fresh("layout.duckdb"), checkout=checkout)


CONTESTS = {
    "factors": predicting(ml_1m, ["factors", LARGE_FACTORS], ["surprise_svd", "cmfrec"]),
    **{f"last5-{name}": ranking(name) for name in DATED},
    "lists": Contest(
        {"defaults": all_lists, "ease": partial(all_lists, "ease")},
        peers_lists(ml_1m, ["lenskit_knn", "implicit_cosine"]),
    ),
    "first": Contest({"library": serving(FIRST_LIST)}, lenskit_serving(1)),
    "warm": Contest(
        {
            "library": serving(BY_LIBRARY),
            "macro": serving(BY_SQL, "from recommend(?)"),
            "stored": serving(BY_SQL, "from lists where user_id = ?", file=with_lists),
        },
        lenskit_serving(200),
    ),
    "item": predicting(ml_1m, ["item_centered"], ["cornac_item", "lenskit_item", "surprise_item"]),
    "baseline": predicting(ml_1m, ["item_baseline"], ["surprise_baseline"]),
    "centered": predicting(ml_1m, ["user_centered"], ["lenskit_user"]),
    "user": predicting(ml_1m, BY_USER, ["cornac_pearson", "cornac_cosine"]),
    "small": predicting(u1, NEIGHBORLY, ["surprise_basic", "surprise_pearson", "cornac_pearson"]),
    "wide": Contest({"item_centered": wide_evaluation, "fit": partial(wide, "fit")}),
    "loading": Contest({"per_user": partial(load, "users"), "matrix": partial(load, "matrix.csv")}),
    "myfm": predicting(ml_1m, ["factors", LARGE_FACTORS], ["myfm"], once=True),
}

if __name__ == "__main__":
    main(__doc__, CONTESTS, rounds=3)
