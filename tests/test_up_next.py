"""up_next's lists against its formula in plain numpy. Only the predicted ratings and their noise come from dbrec."""

from collections import Counter
from datetime import datetime

import numpy as np
import pytest

from dbrec.models import up_next

LOW, HIGH = 1, 5

PARTNERS = 4  # so that these short histories pass it


class UpNext:
    def __init__(self, rows, reg=300, dropout=0, keep=200, max_items=6000, novelty=0):
        counts = Counter(item for _, item, *_ in rows)
        self.items = sorted(counts, key=lambda item: (-counts[item], item))
        users, items, ratings, times = zip(*rows, strict=True)
        columns = np.array([self.items.index(item) for item in items])
        rated = np.zeros((max(users), len(self.items)))
        rated[np.array(users) - 1, columns] = 1
        lengths, self.raters = rated.sum(axis=1), rated.sum(axis=0)
        weighted = rated * (lengths.sum() / np.sqrt(lengths).sum() / np.sqrt(lengths))[:, None]
        gram = rated.T @ weighted
        vouched = np.hstack([part * (part.cumsum(axis=1) <= PARTNERS) for part in np.hsplit(rated, [max_items])])
        tail = weighted.T @ vouched / (2 * np.diag(gram)[:, None] + 30)
        tail[:max_items, :max_items] = 0
        np.fill_diagonal(tail, 0)
        for row, raters in zip(tail, self.raters, strict=True):
            row[np.argsort(-row.round(9), kind="stable")[min(10 * int(raters), keep) :]] = 0
        self.weights = tail / (1 + 5 * tail.sum(axis=0) / self.raters)
        head = gram[:max_items, :max_items]
        inverse = np.linalg.inv(head + np.diag(dropout * np.diag(head) + reg))
        self.weights[:max_items, :max_items] = -inverse / np.diag(inverse)
        np.fill_diagonal(self.weights, 0)
        for row in self.weights:
            row[np.argsort(-np.abs(row).round(9), kind="stable")[keep:]] = 0
        recent, liked = np.exp(-10 * n_later(times) / len(rows)), np.array(ratings) >= LOW + 0.7 * (HIGH - LOW)
        self.trend = np.sqrt((np.bincount(columns, recent) + 0.5) / (0.1 * self.raters + 0.5))
        self.likes = {True: np.bincount(columns, recent * liked), False: np.bincount(columns, liked)}
        self.novelty = novelty

    def listed(self, history, chance):
        """Every unrated item with its score and reason, best first. `history` is {item: (rating, time)}."""
        ratings, times = zip(*history.values(), strict=True)
        votes = (np.array(ratings) >= LOW + 0.4 * (HIGH - LOW)) / (1 + n_later(times) / 3)
        points = votes[:, None] * self.weights[[self.items.index(item) for item in history]]
        scores = points.sum(axis=0) * chance * (self.trend if any(times) else 1) / self.raters**self.novelty
        fillers = (self.likes[any(times)] + 0.01) * chance
        order = sorted(range(len(self.items)), key=lambda at: (-max(scores[at], 0), -fillers[at]))
        return [
            (self.items[at], *((scores[at], [*history][points[:, at].argmax()]) if scores[at] > 0 else (None, None)))
            for at in order
            if self.items[at] not in history
        ]


def n_later(times):
    moments = np.array([time or datetime.min for time in times], dtype="datetime64[s]")
    return (moments[None, :] > moments[:, None]).sum(axis=1)


def chances(db, user, items):
    ((noise,),) = db.sql("select deviation / sqrt(noise_precision) from dbrec_model_factors_priors").rows
    predicted = np.array([row["prediction"] for row in db.predict(user, items)])
    return 1 / (1 + np.exp(-1.5 * (predicted - LOW - 0.625 * (HIGH - LOW)) / noise))


@pytest.mark.parametrize("options", [{}, {"reg": 5, "dropout": 1, "keep": 6, "max_items": 20, "novelty": 0.5}])
def test_live_and_batch_lists_follow_the_formula(tastes, taste_rows, options, monkeypatch):
    monkeypatch.setattr(up_next.UpNext, "tail_partners", PARTNERS)
    if options:
        tastes.fit("up_next" + "".join(f":{name}={value}" for name, value in options.items()))
    model, titles = UpNext(taste_rows, **options), dict(tastes.sql("select item_id, title from items").rows)
    everyone, sources = tastes.recommend(all=True, n=20), set()

    def check(found, history, chance):
        expected = model.listed(history, chance)[:20]
        assert [(row["item_id"], row["score"], row["because"]) for row in found] == [
            (item, score and pytest.approx(score, rel=1e-4, abs=1e-7), titles.get(reason))
            for item, score, reason in expected
        ]
        sources.update(row["source"] for row in found)

    for user in (1, 2, 23):
        history = {item: (rating, time) for rater, item, rating, time in taste_rows if rater == user}
        ratings, times = ({item: each[at] for item, each in history.items()} for at in (0, 1))
        chance = chances(tastes, user, model.items)
        check([row for row in everyone if row["user_id"] == user], history, chance)
        check(tastes.recommend(user, 20), history, chance)
        check(tastes.recommend(rate=ratings, rated_at=times, n=20), history, chance)
        check(tastes.recommend(rate=ratings, n=20), {item: (ratings[item], None) for item in ratings}, chance)
    mine = "from ratings where user_id = 23"
    maps = f"(select map(list(item_id), list(rating)) {mine}), (select map(list(item_id), list(rated_at)) {mine})"
    check(
        tastes.sql(
            f"from (select {maps}) as me(rated, times), recommend_for(rated, 20, rated_at := times) order by rank"
        ),
        history,
        chance,
    )
    check(tastes.sql("from recommend(23, 20)"), history, chance)
    assert "model" in sources and (not options or "popular" in sources)


def test_someone_with_no_history_gets_what_is_trending(tastes):
    trending = tastes.recommend(9999, 20, method="trending")
    assert [row["item_id"] for row in tastes.recommend(9999, 20)] == [row["item_id"] for row in trending]


def test_a_long_history_does_not_add_up_to_one_strangers_rare_item(db):
    common = [(user, item, 5) for user in range(2, 40) for item in range(user % 3, 12, 2)]
    shared = [(user, item, 5) for user in (0, 1) for item in (0, 2, *range(100, 400))]
    db.load([*common, *shared, (1, 99, 5), (50, 99, 5)])
    db.fit("up_next:max_items=12")
    scores = {row["item_id"]: row["score"] for row in db.recommend(0, n=20)}
    assert 0 < scores[99] <= 0.2 * 2


@pytest.mark.parametrize("method", ["up_next", "up_next:novelty=0.5"])
def test_short_batch_lists_lose_nothing_to_pruning(tastes, method):
    short, whole = (tastes.recommend(all=True, n=n, method=method) for n in (2, 500))
    assert list(short) == [pytest.approx(row) for row in whole if row["rank"] <= 2]
