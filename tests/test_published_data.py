"""Real ratings against figures from an independent dense implementation. Needs DBREC_DATA."""

import pytest
from reference import CLASSIC

# In the order of CLASSIC: ML-100K u1, then the course's new users who reveal 5, 10 and 20 ratings.
RMSE = {
    "u1": "1.1537 1.0630 1.0318 .9536 1.0179 .9654 1.0192 1.0200 1.0186 .9655 .9713 .9785 1.0255 .9896 1.0282 .9640 "
    ".9479 .9922 .9268 .9221",
    5: "1.1457 1.1169 1.0925 .9998 1.1183 1.1528 1.1024 1.1022 1.1092 1.1528 1.1567 1.1694 1.1108 1.0963 1.1025 "
    "1.1540 1.1073 1.2089 1.1233 1.0049",
    10: "1.0784 1.0666 1.0216 .9589 1.0363 1.0830 1.0276 1.0277 1.0294 1.0830 1.0831 1.1089 1.0330 1.0187 1.0275 "
    "1.0830 1.0472 1.0936 1.0329 .9743",
    20: "1.0855 1.0410 1.0152 .9542 1.0250 1.0213 1.0159 1.0161 1.0162 1.0213 1.0250 1.0545 1.0198 1.0078 1.0159 "
    "1.0211 1.0051 1.0296 .9858 .9632",
}
U1_MAE = (
    ".9680 .8502 .8265 .7534 .8066 .7601 .8095 .8108 .8090 .7589 .7632 .7678 .8186 .7829 .8222 .7584 .7399 .7827 "
    ".7261 .7222"
)
U1_COVERAGE = "1 1 .9984 1 " + ".9984 " * 12 + ".9970 .9983 .9952 .9978"


@pytest.mark.parametrize("split", RMSE)
def test_every_method_has_its_known_error(db, data, split):
    files = {"train": "course/train.txt", "test": f"course/truth{split}.txt", "fill": f"course/test{split}.txt"}
    files = {"train": "ml-100k/u1.base", "test": "ml-100k/u1.test"} if split == "u1" else files
    evaluation = db.evaluate(CLASSIC, **{role: data(name) for role, name in files.items()})
    known = {"rmse": RMSE[split]} | ({"mae": U1_MAE, "coverage": U1_COVERAGE} if split == "u1" else {})
    for metric, figures in known.items():
        expected = dict(zip(CLASSIC, map(float, figures.split()), strict=True))
        assert {row["method"]: row[metric] for row in evaluation} == pytest.approx(expected, abs=5e-4)


@pytest.mark.parametrize(
    "train, test, most_rmse, least_ndcg",
    [
        ("ml-100k/u1.base", "ml-100k/u1.test", {"factors": 0.888, "item_baseline": 0.923}, 0.47),
        ("ml-1m/train.tsv", "ml-1m/test.tsv", {"factors": 0.828, "item_baseline": 0.849}, 0.38),
    ],
)
def test_the_best_methods_keep_their_accuracy(db, data, train, test, most_rmse, least_ndcg):
    rows = db.evaluate([*most_rmse, "ease", "up_next"], train=data(train), test=data(test))
    assert all(row["rmse"] <= most_rmse[row["method"]] for row in rows[:2])
    assert min(row["ndcg"] for row in rows[2:]) >= least_ndcg


@pytest.mark.parametrize("folder, rmse", [("ml-100k", 0.944), ("ml-1m", 0.909)])
def test_five_folds_give_surprises_published_baseline(db, data, folder, rmse):
    (row,) = db.evaluate("baseline:reg_item=10:reg_user=15", train=data(folder), folds=5)
    assert row["rmse"] == pytest.approx(rmse, abs=0.002)


@pytest.mark.parametrize(
    "source, counts, title",
    [
        ("ml-100k", (100_000, 943, 1682), "Misérables, Les (1995)"),
        ("ml-1m", (1_000_209, 6040, 3706), "Misérables, Les (1995)"),
        ("ml-latest-small", (100_836, 610, 9724), "Misérables, Les (1995)"),
        ("movietweetings", (100_000, 16_554, 10_506), "Les Misérables (2012)"),
        ("netflix/training_set", (28_223, 26_373, 11), "Character"),
        ("netflix/combined_data_1.head.txt", (42_813, 38_152, 20), "Character"),
    ],
)
def test_published_sets_load_with_no_flags(db, data, source, counts, title):
    (report,) = db.load(data(source))
    assert (report["ratings"], report["users"], report["items"]) == counts
    assert (title,) in db.sql("select title from items").rows
    if "netflix" in source:
        assert db.sql("select count(*), count_if(contains(title, ',')) from items").rows == [(17_770, 336)]


@pytest.mark.parametrize("name", ["train.txt", "train.cr.txt", "train.crlf.txt"])
def test_the_course_matrix_loads_however_it_was_saved(db, data, name):
    assert db.load(data(f"course/{name}"))[0]["ratings"] == 16_001
    assert len(db.predict(fill=data("course/test5.crlf.txt"), methods="baseline")) == 7997
