"""One peer's whole job, from files to answer: peers.py JOB TRAIN TEST. It runs in the peers' own environment.

Each job prints one line of JSON. Imports are inside the jobs, so that a peer pays only for its own.
"""

import json
import os
import sys
import time

COLUMNS = ["user_id", "item_id", "rating"]
SAMPLED_USERS = 2000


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


def lenskit_pipeline(ratings, scorer, **options):
    from lenskit import knn
    from lenskit.data import from_interactions_df
    from lenskit.pipeline import predict_pipeline, topn_pipeline

    length = options.pop("n", None)
    model = getattr(knn, scorer)(max_nbrs=40, **options)
    pipeline = topn_pipeline(model, n=length) if length else predict_pipeline(model)
    pipeline.train(from_interactions_df(ratings))
    return pipeline


def lenskit_predict(pipeline, tested, jobs=1):
    from lenskit import batch
    from lenskit.data import ItemListCollection

    scored = batch.predict(pipeline, ItemListCollection.from_df(tested, "user_id"), n_jobs=jobs).to_df()
    return rmse(scored.rating, scored.score)


def lenskit(train, test, scorer, jobs):
    return lenskit_predict(lenskit_pipeline(read(train), scorer), read(test), jobs)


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


def lenskit_lists(train, output):
    from lenskit import batch

    ratings = read(train)
    pipeline = lenskit_pipeline(ratings, "ItemKNNScorer", n=10, save_nbrs=200, feedback="implicit")
    batch.recommend(pipeline, ratings.user_id.unique(), n=10, n_jobs=1).to_df().to_csv(output, index=False)
    return {}


def lenskit_save(train, output, **options):
    import pickle
    from pathlib import Path

    Path(output).write_bytes(pickle.dumps(lenskit_pipeline(read(train), "ItemKNNScorer", n=10, **options)))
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


def implicit_lists(train, output):
    import numpy as np
    import pandas as pd
    from implicit.nearest_neighbours import CosineRecommender
    from scipy.sparse import csr_matrix

    ratings = read(train)
    matrix = csr_matrix((ratings.rating.astype(float), (ratings.user_id, ratings.item_id)))
    model, users = CosineRecommender(), ratings.user_id.unique()
    model.fit(matrix, show_progress=False)
    items, _ = model.recommend(users, matrix[users], N=10)
    lists = {"user_id": np.repeat(users, 10), "rank": np.tile(np.arange(1, 11), len(users)), "item_id": items.ravel()}
    pd.DataFrame(lists).to_csv(output, index=False)
    return {}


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
    # With more than one job, LensKit fails to collect this scorer's results.
    "lenskit_item": lambda *files: lenskit(*files, "ItemKNNScorer", jobs=1),
    "lenskit_user": lambda *files: lenskit(*files, "UserKNNScorer", jobs=os.cpu_count()),
    "lenskit_sampled": lenskit_sampled,
    "lenskit_lists": lenskit_lists,
    "lenskit_save": lenskit_save,
    "lenskit_save_200": lambda *files: lenskit_save(*files, save_nbrs=200),
    "lenskit_serve": lenskit_serve,
    "implicit_lists": implicit_lists,
}

if __name__ == "__main__":
    print(json.dumps(JOBS[sys.argv[1]](*sys.argv[2:])))
