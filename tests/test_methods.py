"""Every method, by every plan, against the naive reference."""

import random

import pytest
import samples
from reference import ALL, PREDICTORS, RANKERS, reference

import dbrec

VARIED = [
    "cosine:k=2",
    "cosine:k=5:min_overlap=2:min_neighbors=2",
    "cosine:smoothing=2.0:single_overlap_scale=0.5:iuf=true:amplify=1.5",
    "cosine_per_dimension:k=1",
    "pearson:k=3:shrink=2:damping=0.5",
    "pearson_per_dimension:k=2:iuf=true",
    "manhattan:k=3",
    "user_centered:k=2:iuf=true",
    "adjusted_cosine:k=2",
    "item_centered:k=2:per_dimension=true",
    "item_baseline:keep=4",
    "item_baseline:keep=6:k=2:reg_item=1:reg_user=0",
    "baseline:reg_item=10:reg_user=15",
]


def assert_agrees(result, rows, histories=None):
    assert len(result)
    for row in result:
        history = histories and histories[row["user_id"]]
        value, source = reference(rows, row["method"]).predict(row["user_id"], row["item_id"], history)
        assert (row["prediction"], row["source"]) == (pytest.approx(value, abs=1e-7), source), row


def test_the_catalog_is_the_documented_one(movies):
    assert [row["method"] for row in movies.methods()] == [*ALL, *RANKERS]
    assert [row["method"] for row in movies.predict(1, 2, "all")] == ALL


@pytest.mark.parametrize("seed, scale", list(enumerate(samples.SCALES)))
def test_pairs_agree_with_the_reference(db, seed, scale):
    rows = samples.ratings(seed, values=samples.SCALES[scale], text_ids=seed % 2)
    strangers = [("zz", rows[0][1]), (rows[0][0], "zz")] if seed % 2 else [(999, 1), (1, 999), (999, 999)]
    pairs = samples.all_pairs(rows) + strangers
    db.load(list(rows))
    result = db.predict(pairs=pairs, methods=[*PREDICTORS, *VARIED])
    assert len(result) == len(pairs) * (len(PREDICTORS) + len(VARIED))
    assert_agrees(result, rows)


@pytest.mark.parametrize("density, plan", [(0.9, "triangle"), (0.15, "asked rows")])
def test_block_boundaries_change_nothing(db, tiny_blocks, caplog, density, plan):
    rows = samples.ratings(7, users=26, items=22, density=density)
    db.load(list(rows))
    with caplog.at_level("DEBUG", "dbrec.sql"):
        result = db.predict(pairs=samples.all_pairs(rows), methods=[*PREDICTORS, *VARIED[:4], *VARIED[8:11]])
    assert_agrees(result, rows)
    assert sum("overlap_sums as" in statement for statement in caplog.messages) > 4
    assert any("memory.main.triangle" in statement for statement in caplog.messages) == (plan == "triangle")


@pytest.mark.parametrize("axis", ["item", "user"])
def test_a_sparse_matrix_sums_only_the_cells_that_are_asked(db, tiny_blocks, caplog, axis):
    draw = random.Random(5)
    heavy = [(one, other) for one in range(3) for other in draw.sample(range(120), 60)]
    light = [(one, other) for one in range(3, 30) for other in draw.sample(range(120), 3)]
    asked = [(one, other) for one in range(3, 30) for other in draw.sample(range(120), 2)]
    turn = slice(None, None, 1 if axis == "item" else -1)
    rows = tuple((*pair[turn], float(draw.randint(1, 5))) for pair in heavy + light)
    db.load(list(rows))
    methods = ["item_centered", "slope_one"] if axis == "item" else ["user_centered", "cosine_per_dimension:k=1"]
    with caplog.at_level("DEBUG", "dbrec.sql"):
        result = db.predict(pairs=[pair[turn] for pair in asked], methods=methods)
    assert_agrees(result, rows)
    assert sum(row["source"] == "model" for row in result) > 20
    assert any("asked_cells" in statement for statement in caplog.messages)


@pytest.mark.parametrize("method", [*PREDICTORS[4:], *VARIED])
def test_a_method_alone_agrees_too(db, method):
    """Alone, a method computes only its own sums, by plans that a shared run does not take."""
    rows = samples.ratings(8, users=20, items=16, density=0.9)
    db.load(list(rows))
    assert_agrees(db.predict(pairs=samples.all_pairs(rows), methods=method), rows)


def test_one_user_agrees(db):
    rows = samples.ratings(4, values=samples.SCALES["half stars"])
    db.load(list(rows))
    assert_agrees(db.predict(3, sorted({row[1] for row in rows}), [*PREDICTORS, *VARIED]), rows)


@pytest.mark.parametrize("people", [2, 12])
def test_new_users_agree_and_are_nobodys_neighbor(db, people):
    rows, draw = samples.ratings(5), random.Random(people)
    histories = {user: {item: draw.randint(1, 5) for item in draw.sample(range(1, 15), 4)} for user in range(people)}
    fill = [(user, item, history.get(item, 0)) for user, history in histories.items() for item in range(1, 21)]
    db.load(list(rows))
    result = db.predict(fill=fill, methods=[*PREDICTORS, *VARIED])
    assert len(result) == people * 16 * (len(PREDICTORS) + len(VARIED))
    assert_agrees(result, rows, histories)


@pytest.mark.parametrize("density", [0.15, 0.9])
def test_stored_neighbors_agree(db, tiny_blocks, density):
    rows = samples.ratings(6, density=density)
    methods = {
        "user": ["pearson:keep=5", "cosine_iuf:keep=5"],
        "item": ["item_baseline:keep=5", "item_centered:keep=5"],
    }
    db.load(list(rows))
    db.fit([*methods["user"], *methods["item"]])
    for axis, spellings in methods.items():
        for spelling in spellings:
            naive = reference(rows, spelling)
            expected = [
                (subject, other, pytest.approx(weight), overlap)
                for subject in sorted(naive.by_user if axis == "user" else naive.by_item)
                for other, weight, overlap in (
                    naive.user_row(naive.by_user[subject], subject) if axis == "user" else naive.item_row(subject)
                )[:5]
            ]
            columns = f"{axis}_id, neighbor_id, similarity, overlap"
            query = f"select {columns} from {axis}_similarity where method = '{spelling}' order by 1, rank"
            assert db.sql(query).rows == expected
    assert_agrees(db.predict(pairs=samples.all_pairs(rows), methods=["item_baseline:keep=5", "pearson:keep=5"]), rows)


@pytest.mark.parametrize("spelling, items", [("ease", 24), ("ease:reg=2:keep=5", 24), ("ease:reg=5", 150)])
def test_ease_agrees(db, spelling, items):
    rows = samples.ratings(9, items=items, density=0.6)
    naive = reference(rows, spelling)
    db.load(list(rows))
    db.fit(spelling)
    for user in (1, 2, 3):
        listed = {row["item_id"]: row["score"] for row in db.recommend(user, 200) if row["source"] == "model"}
        assert listed == pytest.approx(naive.ease_scores(naive.by_user[user]))
        assert list(listed.values()) == pytest.approx(sorted(listed.values(), reverse=True))


@pytest.mark.parametrize("method", ["pearson:k=2", "item_baseline:keep=3", "cosine_per_dimension:k=1"])
def test_only_the_neighbors_that_count_are_explained(movies, movie_rows, method):
    naive = reference(movie_rows, method)
    item = next(item for item in range(1, 41) if item not in naive.by_user[2])
    rows = movies.explain(2, item, method=method)
    total = rows[0]["base"] + sum(row["contribution"] for row in rows)
    assert total == pytest.approx(naive.estimate(2, item, naive.by_user[2]))


def test_slope_one_by_hand(db):
    """c is rated 2 and 0 above a, and 3 above b. Each item counts once, whatever its overlap: 1.5 + (1 + 3) / 2."""
    others = [(1, "a", 3), (1, "c", 5), (2, "a", 4), (2, "b", 1), (2, "c", 4)]
    db.load([*others, (3, "a", 2), (3, "b", 1)])
    assert db.predict(3, "c", "slope_one")[0]["prediction"] == pytest.approx(3.5)


def test_pearson_uses_shared_norms_and_user_centered_whole_ones(db):
    db.load([("a", "x", 5), ("a", "y", 4), ("a", "z", 1), ("b", "x", 2), ("b", "y", 1), ("b", "w", 5)])
    assert db.neighbors("a", method="pearson")[0]["similarity"] == pytest.approx(-20 / 29)
    assert not db.neighbors("a", method="user_centered")


def test_neighbors_are_chosen_among_the_raters_of_the_target(db):
    twin, second = [("b", "x", 5), ("b", "y", 1)], [("c", "x", 4), ("c", "y", 2), ("c", "z", 4)]
    db.load([("a", "x", 5), ("a", "y", 1), *twin, *second, ("d", "x", 1), ("d", "y", 5), ("d", "z", 1)])
    assert db.predict("a", "z", "cosine:k=1")[0]["prediction"] == pytest.approx(4)


def test_rounding_goes_half_away_from_zero(db):
    db.load([(1, 1, 2), (2, 1, 3), (1, 2, -2), (2, 2, -3), (3, 3, 0)])
    assert [row["prediction"] for row in db.predict(3, [1, 2], "item_mean", round=True)] == [3, -3]


@pytest.mark.parametrize(
    "spelling, message",
    [
        ("pearsn", "Did you mean 'pearson'"),
        ("pearson:kk=3", "Did you mean 'k'"),
        ("pearson:k=0", "whole number from 1"),
        ("pearson:iuf=maybe", "true or false"),
        ("cluster:k=3", "Unknown cluster option"),
        ("ease", "predicts no ratings"),
    ],
)
def test_a_bad_method_is_named(movies, spelling, message):
    with pytest.raises(dbrec.DbrecError, match=message):
        movies.predict(1, 2, spelling)
