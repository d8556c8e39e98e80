"""One peer's whole job, from files to answer: peers.py JOB TRAIN TEST. It runs in the peers' own environment.

Each job prints one line of JSON. Imports are inside the jobs, so that a peer pays only for its own.
"""

import json
import os
import sys
import time
from contextlib import redirect_stdout
from functools import partial
from operator import attrgetter

COLUMNS = ["user_id", "item_id", "rating"]
CORES = os.cpu_count()
SAMPLED_USERS = 2000
MYFM_RANK, MYFM_SAMPLES = 20, 200


def read(path):
    import pandas as pd

    return pd.read_csv(path, sep="\t", header=None, usecols=[0, 1, 2], engine="pyarrow").set_axis(COLUMNS, axis=1)


def rmse(actual, predicted):
    return {"rmse": float(((actual - predicted.clip(1, 5)) ** 2).mean() ** 0.5)}


def surprise(train, test, algorithm, **options):
    import surprise
    from surprise.model_selection import PredefinedKFold

    data = surprise.Dataset.load_from_folds([(train, test)], surprise.Reader(line_format="user item rating", sep="\t"))
    trainset, testset = next(PredefinedKFold().split(data))
    model = getattr(surprise, algorithm)(verbose=False, **options).fit(trainset)
    return {"rmse": surprise.accuracy.rmse(model.test(testset), verbose=False)}


def cornac(train, test, algorithm, **options):
    import cornac
    import numpy as np

    known, tested = read(train), read(test)
    data = cornac.data.Dataset.from_uir(list(known.itertuples(index=False, name=None)))
    model = getattr(cornac.models, algorithm)(k=40, verbose=False, **options).fit(data)
    pairs = zip(tested.user_id.map(data.uid_map), tested.item_id.map(data.iid_map), strict=True)
    predicted = [model.rate(int(user), int(item)) if user + item >= 0 else data.global_mean for user, item in pairs]
    return rmse(tested.rating.to_numpy(), np.array(predicted, dtype=float).ravel())


def cmfrec(train, test):
    from cmfrec import CMF

    known, tested = read(train), read(test)
    model = CMF(verbose=False).fit(known.set_axis(["UserId", "ItemId", "Rating"], axis=1))
    return rmse(tested.rating, model.predict(tested.user_id, tested.item_id))


def myfm(train, test):
    """Bayesian SVD++: a user is an id and the items that they rated, and an item is an id and its raters."""
    import numpy as np
    from myfm import MyFMRegressor, RelationBlock
    from scipy import sparse

    known, tested = read(train), read(test)
    shape = [max(known[side].max(), tested[side].max()) + 1 for side in COLUMNS[:2]]
    rated = sparse.csr_matrix((np.ones(len(known)), (known.user_id, known.item_id)), shape)
    features = [
        sparse.hstack([sparse.eye(rows.shape[0]), sparse.diags(rows.getnnz(1).clip(1) ** -0.5) @ rows], format="csr")
        for rows in (rated, rated.T)
    ]

    def blocks(ratings):
        return [RelationBlock(ratings[side].to_numpy(), each) for side, each in zip(COLUMNS, features, strict=False)]

    model = MyFMRegressor(rank=MYFM_RANK, random_seed=0)
    stars = known.rating.to_numpy(float)
    model.fit(None, stars, blocks(known), n_iter=MYFM_SAMPLES, group_shapes=[*shape, *reversed(shape)])
    return rmse(tested.rating, model.predict(None, blocks(tested), n_workers=CORES))


def lenskit_pipeline(ratings, scorer, n=None, **options):
    """A predictor, or with `n` a maker of lists. The scorer is named like 'knn.ItemKNNScorer'."""
    from importlib import import_module

    from lenskit.data import from_interactions_df
    from lenskit.pipeline import predict_pipeline, topn_pipeline
    from lenskit.training import TrainingOptions

    module, name = scorer.split(".")
    model = getattr(import_module(f"lenskit.{module}"), name)(**options)
    pipeline = topn_pipeline(model, n=n) if n else predict_pipeline(model)
    pipeline.train(from_interactions_df(ratings), TrainingOptions(rng=0))
    return pipeline


def lenskit_predict(pipeline, tested):
    from lenskit import batch
    from lenskit.data import ItemListCollection

    scored = batch.predict(pipeline, ItemListCollection.from_df(tested, "user_id"), n_jobs=CORES).to_df()
    return rmse(scored.rating, scored.score)


def lenskit(train, test, scorer):
    return lenskit_predict(lenskit_pipeline(read(train), scorer, max_nbrs=40), read(test))


def lenskit_sampled(train, test):
    """Predicts for a sample of the users, and says how much longer all of them would take."""
    from lenskit.data import from_interactions_df
    from lenskit.knn import ItemKNNScorer
    from lenskit.pipeline import predict_pipeline

    started = time.perf_counter()
    data = from_interactions_df(read(train))
    loaded = time.perf_counter()
    pipeline = predict_pipeline(ItemKNNScorer(max_nbrs=40))
    pipeline.train(data)
    tested = read(test)
    users = tested.user_id.drop_duplicates()
    sample = users.sample(min(SAMPLED_USERS, len(users)), random_state=0)
    fitted = time.perf_counter()
    result = lenskit_predict(pipeline, tested[tested.user_id.isin(sample)])
    remaining = (time.perf_counter() - fitted) * (len(users) / len(sample) - 1)
    return {**result, "load_seconds": loaded - started, "fit_seconds": fitted - loaded, "extrapolated": remaining}


def lenskit_lists(train, output, scorer, **options):
    from lenskit import batch

    ratings = read(train)
    pipeline = lenskit_pipeline(ratings, scorer, n=10, **options)
    batch.recommend(pipeline, ratings.user_id.unique(), n=10, n_jobs=CORES).to_df().to_csv(output, index=False)
    return {}


def lenskit_save(train, output, **options):
    import pickle
    from pathlib import Path

    pipeline = lenskit_pipeline(read(train), "knn.ItemKNNScorer", n=10, max_nbrs=40, **options)
    Path(output).write_bytes(pickle.dumps(pipeline))
    return {}


def lenskit_serve(model, users):
    """The first list of a new process, and with several users the median time of the later ones."""
    import pickle
    import statistics
    from pathlib import Path

    from lenskit import recommend

    pipeline, seconds = pickle.loads(Path(model).read_bytes()), []
    for user in range(1, int(users) + 1):
        started = time.perf_counter()
        recommend(pipeline, user, n=10)
        seconds.append(time.perf_counter() - started)
    return {"warm_seconds": statistics.median(seconds)} if seconds[1:] else {}


def implicit_lists(train, output, algorithm, weighted=False, **options):
    """A rating is one event, unless `weighted`. The algorithm is named like 'als.AlternatingLeastSquares'."""
    import implicit
    import numpy as np
    import pandas as pd
    from scipy.sparse import csr_matrix
    from threadpoolctl import threadpool_limits

    threadpool_limits(1, "blas")  # as implicit asks, since it has threads of its own
    ratings = read(train)
    weights = ratings.rating.astype(float) if weighted else np.ones(len(ratings))
    matrix = csr_matrix((weights, (ratings.user_id, ratings.item_id)))
    model, users = attrgetter(algorithm)(implicit)(**options), ratings.user_id.unique()
    model.fit(matrix, show_progress=False)
    items, _ = model.recommend(users, matrix[users], N=10)
    lists = {"user_id": np.repeat(users, 10), "rank": np.tile(np.arange(1, 11), len(users)), "item_id": items.ravel()}
    pd.DataFrame(lists).to_csv(output, index=False)
    return {}


IMPLICIT_COSINE = partial(implicit_lists, algorithm="nearest_neighbours.CosineRecommender")
IMPLICIT_ALS = partial(implicit_lists, algorithm="als.AlternatingLeastSquares", random_state=0)
JOBS = {
    "surprise_item": lambda *files: surprise(
        *files, "KNNWithMeans", sim_options={"name": "cosine", "user_based": False}
    ),
    "surprise_pearson": lambda *files: surprise(*files, "KNNWithMeans", sim_options={"name": "pearson"}),
    "surprise_basic": lambda *files: surprise(*files, "KNNBasic"),
    "surprise_baseline": lambda *files: surprise(
        *files, "KNNBaseline", sim_options={"name": "pearson_baseline", "user_based": False}
    ),
    "surprise_svd": lambda *files: surprise(*files, "SVD", random_state=0),
    "cornac_item": lambda *files: cornac(*files, "ItemKNN", similarity="cosine", mean_centered=True),
    "cornac_pearson": lambda *files: cornac(*files, "UserKNN", similarity="pearson"),
    "cornac_cosine": lambda *files: cornac(*files, "UserKNN", similarity="cosine"),
    "lenskit_item": lambda *files: lenskit(*files, "knn.ItemKNNScorer"),
    "lenskit_user": lambda *files: lenskit(*files, "knn.UserKNNScorer"),
    "lenskit_sampled": lenskit_sampled,
    "lenskit_knn": partial(lenskit_lists, scorer="knn.ItemKNNScorer", max_nbrs=40, save_nbrs=200, feedback="implicit"),
    "lenskit_als": partial(lenskit_lists, scorer="als.ImplicitMFScorer"),
    "lenskit_popular": partial(lenskit_lists, scorer="basic.PopScorer"),
    "lenskit_save": lenskit_save,
    "lenskit_save_200": lambda *files: lenskit_save(*files, save_nbrs=200),
    "lenskit_serve": lenskit_serve,
    "implicit_cosine": partial(IMPLICIT_COSINE, weighted=True),
    "implicit_cosine_100": partial(IMPLICIT_COSINE, K=100),
    "implicit_als": IMPLICIT_ALS,
    "implicit_als_32": partial(IMPLICIT_ALS, factors=32, regularization=10, alpha=2),
    "cmfrec": cmfrec,
    "myfm": myfm,
}

if __name__ == "__main__":
    with redirect_stdout(sys.stderr):  # some peers log there
        report = JOBS[sys.argv[1]](*sys.argv[2:])
    print(json.dumps(report))
