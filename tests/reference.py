"""Every method, written naively from docs/methods.md. It shares nothing with dbrec or sql/."""

import math
from collections import defaultdict
from functools import cache
from statistics import NormalDist

import numpy as np

COSINE = {"measure": "cosine", "center": None, "single": "difference", "k": 40}
PEARSON = {"measure": "cosine", "center": "user", "single": "drop", "k": 40}
WHOLE = {"measure": "whole", "positive": True, "k": 40}
NEIGHBOR_METHODS = {
    "cluster": {"measure": "euclidean", "center": None, "half": True, "amplify": 0},
    "pearson_all": {**PEARSON, "k": None},
    "cosine": COSINE,
    "cosine_iuf": {**COSINE, "iuf": True},
    "cosine_amplified": {**COSINE, "amplify": 2.5},
    "pearson": PEARSON,
    "pearson_iuf": {**PEARSON, "iuf": True},
    "pearson_amplified": {**PEARSON, "amplify": 2.5},
    "cosine_scaled": {**COSINE, "scaled": True, "single_overlap_scale": 0.22},
    "manhattan": {"measure": "manhattan", "center": None, "k": 40},
    "cosine_per_dimension": {**COSINE, "per_dimension": True, "k": 8},
    "pearson_per_dimension": {**PEARSON, "per_dimension": True, "k": 8},
    "user_centered": {**WHOLE, "center": "user"},
    "adjusted_cosine": {**COSINE, "items": True, "center": "user", "positive": True},
    "item_centered": {**WHOLE, "items": True, "center": "item"},
    "item_baseline": {
        **WHOLE, "items": True, "center": "baseline", "k": None, "pruned": True, "amplify": 2, "shrink": 25,
        "damping": 0.02,
    },
}  # fmt: skip
CLASSIC = ["global_mean", "user_mean", "item_mean", "baseline", *NEIGHBOR_METHODS]
PREDICTORS = [*CLASSIC, "slope_one"]  # factors has a reference of its own
ALL = [*PREDICTORS, "factors"]
RANKERS = ["popular", "trending", "ease", "up_next"]


def options_of(spelling):
    name, *parts = spelling.split(":")
    given = dict(part.split("=") for part in parts)
    given = {key: True if text == "true" else float(text) if "." in text else int(text) for key, text in given.items()}
    return name, {**NEIGHBOR_METHODS.get(name, {}), **given}


@cache
def reference(rows, spelling, scale=None, own=None):
    """`own` gives a similarity from overlap, xy, xx, yy, abs_gap and squared_gap."""
    return Reference(rows, spelling, scale, own)


class Reference:
    def __init__(self, rows, spelling, scale, own):
        self.name, self.options = options_of(spelling)
        self.options["own"] = own
        self.get = self.options.get
        self.by_user, self.by_item = defaultdict(dict), defaultdict(dict)
        for user, item, rating in rows:
            self.by_user[user][item] = self.by_item[item][user] = rating
        self.by_user, self.by_item = dict(self.by_user), dict(self.by_item)
        values = [rating for *_, rating in rows]
        self.mean, (self.low, self.high) = np.mean(values), scale or (min(values), max(values))
        self.user_mean = {user: np.mean(list(rated.values())) for user, rated in self.by_user.items()}
        self.item_mean = {item: np.mean(list(raters.values())) for item, raters in self.by_item.items()}
        self.user_bias = dict.fromkeys(self.by_user, 0.0)
        for _ in range(10):
            self.item_bias = {
                item: sum(rating - self.mean - self.user_bias[user] for user, rating in raters.items())
                / (len(raters) + self.get("reg_item", 3))
                for item, raters in self.by_item.items()
            }
            self.user_bias = {user: self.bias_of(rated) for user, rated in self.by_user.items()}
        self.variance = np.mean([(rating - self.expected("baseline", user, item)) ** 2 for user, item, rating in rows])
        self.item_row = cache(self.item_row)

    def bias_of(self, history):
        gaps = [rating - self.mean - self.item_bias.get(item, 0) for item, rating in history.items()]
        return sum(gaps) / (len(gaps) + self.get("reg_user", 5)) if gaps else 0.0

    def expected(self, center, user, item, history=None):
        if center == "user":
            return self.user_mean[user] if history is None else sum(history.values()) / len(history)
        if center == "baseline":
            bias = self.user_bias[user] if history is None else self.bias_of(history)
            return self.mean + bias + self.item_bias.get(item, 0)
        return self.item_mean[item] if center == "item" else 0.0

    def user_vector(self, history):
        mean = self.expected(self.get("center"), None, None, history)
        return {
            item: (rating - mean) * (math.log10(len(self.by_user) / len(self.by_item[item])) if self.get("iuf") else 1)
            for item, rating in history.items()
            if item in self.by_item
        }

    def item_vector(self, item):
        center = self.get("center")
        return {user: rating - self.expected(center, user, item) for user, rating in self.by_item[item].items()}

    def weight(self, ours, theirs, our_raw, their_raw):
        """The weight and overlap of two vectors, or None if they are no neighbors."""
        shared = [key for key in ours if key in theirs]
        if len(shared) < self.get("min_overlap", 1):
            return None
        x, y = np.array([ours[key] for key in shared]), np.array([theirs[key] for key in shared])
        if self.get("own"):
            sums = (len(shared), x @ y, x @ x, y @ y, np.abs(x - y).sum(), (x - y) @ (x - y))
            weight = self.get("own")(*sums) or 0
        elif self.get("measure") == "euclidean":
            weight = 1 / (1 + np.linalg.norm(x - y))
        elif self.get("measure") == "manhattan":
            weight = 1 / (1 + np.abs(x - y).mean())
        elif len(shared) == 1 and self.get("single"):
            gap = abs(our_raw[shared[0]] - their_raw[shared[0]])
            weight = self.get("single_overlap_scale", 1) / (gap + self.get("smoothing", 1.05))
            weight *= self.get("single") == "difference"
        else:
            both = (list(ours.values()), list(theirs.values())) if self.get("measure") == "whole" else (x, y)
            lengths = np.linalg.norm(both[0]) * np.linalg.norm(both[1])
            weight = x @ y / (lengths + self.get("shrink", 0) * self.variance) if lengths > 1e-12 else 0
            weight *= math.log10(len(shared)) if self.get("scaled") else 1
        usable = weight >= 1e-6 if self.get("positive") else round(weight, 9) != 0
        return (float(weight), len(shared)) if usable else None

    @staticmethod
    def ranked(weights):
        found = [(other, *pair) for other, pair in weights.items() if pair]
        return sorted(found, key=lambda each: (-round(abs(each[1]), 9), -each[2], each[0]))

    def user_row(self, history, user=None, among=None):
        """(neighbor, weight, overlap), best first."""
        ours = self.user_vector(history)
        return self.ranked(
            {
                other: self.weight(ours, self.user_vector(self.by_user[other]), history, self.by_user[other])
                for other in among or self.by_user
                if other != user
            }
        )

    def item_row(self, item):
        ours = self.item_vector(item)
        row = self.ranked(
            {
                other: self.weight(ours, self.item_vector(other), self.by_item[item], self.by_item[other])
                for other in self.by_item
                if other != item
            }
        )
        return row[: self.get("keep", 300)] if self.get("pruned") else row

    def chosen(self, neighbors):
        if self.get("half"):
            return [neighbors[: math.ceil(len(neighbors) / 2)]]
        groups = defaultdict(list)
        for each in neighbors:
            groups[each[2] if self.get("per_dimension") else 0].append(each)
        return [group[: self.get("k")] for group in groups.values()]

    def estimate(self, user, item, history):
        center = self.get("center")
        if self.name == "slope_one":
            raters = self.by_item.get(item, {})
            shared = [
                [raters[each] - rating for each, rating in self.by_item.get(other, {}).items() if each in raters]
                for other in history
            ]
            differences = [np.mean(gaps) for gaps in shared if gaps]
            return np.mean(list(history.values())) + np.mean(differences) if differences else None
        if self.name not in NEIGHBOR_METHODS:
            return {
                "global_mean": self.mean,
                "user_mean": np.mean(list(history.values())) if history else None,
                "item_mean": self.item_mean.get(item),
                "baseline": self.expected("baseline", None, item, history),
            }[self.name]
        if not history or item not in self.by_item:
            return None
        if self.get("items"):
            neighbors = [each for each in self.item_row(item) if each[0] in history]
            votes = {other: history[other] - self.expected(center, None, other, history) for other, *_ in neighbors}
        else:
            neighbors = self.user_row(history, user, self.by_item[item])
            votes = {other: self.by_item[item][other] - self.expected(center, other, item) for other, *_ in neighbors}
        groups = [group for group in self.chosen(neighbors) if group]
        if sum(map(len, groups)) < self.get("min_neighbors", 1):
            return None
        shifts, totals = [], []
        for group in groups:
            weights = np.array([np.sign(weight) * abs(weight) ** self.get("amplify", 1) for _, weight, _ in group])
            totals.append(np.abs(weights).sum())
            shifts.append(weights @ [votes[other] for other, *_ in group] / totals[-1])
        shift = np.dot(shifts, totals) / (sum(totals) + self.get("damping", 0))
        return self.expected(center, None, item, history) + shift

    def predict(self, user, item, history=None):
        """The prediction and its source. With a history, the user is someone new."""
        user, history = (user, self.by_user.get(user, {})) if history is None else (None, history)
        if item in history:
            return history[item], "rated"
        estimate = self.estimate(user, item, history)
        value = self.expected("baseline", None, item, history) if estimate is None else estimate
        return min(max(value, self.low), self.high), "fallback" if estimate is None else "model"

    def ease_scores(self, history):
        """The positive scores of unrated items, by item."""
        pivot, items = self.low + (self.high - self.low) / 8, sorted(self.by_item)

        def graded(rated):
            return np.array([(rated.get(item, pivot) - pivot) / (self.high - pivot) for item in items])

        matrix = np.array([graded(rated) for rated in self.by_user.values()])
        inverse = np.linalg.inv(matrix.T @ matrix + self.get("reg", 300) * np.eye(len(items)))
        weights = -inverse / np.diag(inverse) * (1 - np.eye(len(items)))
        for row in weights:
            row[np.argsort(-np.abs(row).round(9), kind="stable")[self.get("keep", 200) :]] = 0
        scores = dict(zip(items, graded(history) @ weights, strict=True))
        return {item: score for item, score in scores.items() if item not in history and score > 5e-10}


class Factors:
    """The user's step and what follows from it, from the two tables that a fit stores."""

    def __init__(self, items, priors, scale):
        self.items = {row["item_id"]: {name: np.array(value, float) for name, value in row.items()} for row in items}
        self.priors, self.scale = {name: np.array(value) for name, value in priors.items()}, scale
        self.mean, self.deviation, self.precision = (priors[name] for name in ("mean", "deviation", "noise_precision"))

    def residual(self, item, rating):
        return (rating - self.mean) / self.deviation - self.items[item]["bias"]

    def step(self, history):
        """The user's taste, and the inverse of its covariance."""
        known = {item: rating for item, rating in history.items() if item in self.items}
        if not known:
            return self.priors["usual_taste"], np.diag(1 / self.priors["taste_variances"])
        matrix = self.priors["precision"]
        right = self.priors["usual_pull"] + math.log(1 + len(known)) * self.priors["length_pull"]
        for item, rating in known.items():
            x, variances, pull = (self.items[item][name] for name in ("factors", "variances", "pull"))
            matrix = matrix + self.precision * (np.outer(x, x) + np.diag(variances))
            right = right + self.precision * x * self.residual(item, rating) + pull / math.sqrt(len(known))
        return np.linalg.solve(matrix, right), matrix

    def predict(self, history, item):
        """The prediction, low and high."""
        usual = {name: self.priors[f"usual_{name}"] for name in ("factors", "bias", "variances")}
        row = self.items.get(item, {**usual, "bias_variance": self.priors["bias_variance"]})
        taste, matrix = self.step(history)
        ours, theirs, x = 1 / np.diag(matrix), row["variances"], row["factors"]
        variance = 1 / self.precision + row["bias_variance"] + ours @ x**2 + theirs @ taste**2 + ours @ theirs
        spread = NormalDist(self.mean + self.deviation * (taste @ x + row["bias"]), self.deviation * variance**0.5)
        return tuple(np.clip([spread.mean, spread.inv_cdf(0.1), spread.inv_cdf(0.9)], *self.scale))

    def contributions(self, history, target):
        reach = self.deviation * self.precision * self.items[target]["factors"] @ np.linalg.inv(self.step(history)[1])
        return {item: reach @ self.items[item]["factors"] * self.residual(item, r) for item, r in history.items()}

    @staticmethod
    def nearest(vectors, subject):
        """From each one's factors and their variances, the bias last: (other, similarity), best first."""
        scaled = {key: x[:-1] / math.sqrt(x[:-1] @ x[:-1] + doubt[:-1].sum()) for key, (x, doubt) in vectors.items()}
        found = [(other, each @ scaled[subject]) for other, each in scaled.items() if other != subject]
        return sorted((pair for pair in found if pair[1] >= 1e-6), key=lambda pair: -pair[1])
