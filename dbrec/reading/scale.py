"""Infers the rating scale, without letting a stray value stretch it."""

from itertools import accumulate

from dbrec.dataset import Scale

_USUAL_TOPS = (5, 10, 100)
_RARE = 0.01
_FEWEST_LIKES = 10
_TAIL = 3  # different values


def infer_scale(histogram: list[tuple[float, int]]) -> Scale:
    """From (rating, count) in rising order. Ratings outside the result are strays."""
    total = sum(count for _, count in histogram)
    values = [value for value, _ in histogram]
    below = [0, *accumulate(count for _, count in histogram)]
    first, last = 0, len(values) - 1
    # A minority beyond a gap far wider than the rest of the scale, as 2798 is.
    for at in range(last):
        gap = values[at + 1] - values[at]
        if below[at + 1] > total / 2 and gap > max(10, 4 * (values[at] - values[0])):
            last = at
            break
    for at in range(last, 0, -1):
        if below[at] < total / 4 and values[at] - values[at - 1] > max(10, 4 * (values[last] - values[at])):
            first = at if values[at - 1] < 0 else 0
            break
    # A rare few just past a usual end, as a 6 or a -1 among five stars.
    last = next((at for at in range(last) if values[at] in _USUAL_TOPS and below[at + 1] >= total * (1 - _RARE)), last)
    negatives = sum(value < 0 for value in values)
    if negatives and below[negatives] <= total * _RARE and len(values) <= 25:
        first = max(first, negatives)
    return Scale(values[first], values[last])


def are_counts(histogram: list[tuple[float, int]]) -> bool:
    """Plays and purchases are mostly few, with a tail that runs far past the median and past any row of stars."""
    running = list(accumulate(count for _, count in histogram))
    if len(histogram) == 1:  # likes, with a column of ones
        return histogram[0][0] == 1 and running[0] >= _FEWEST_LIKES
    median = next(value for (value, _), so_far in zip(histogram, running, strict=True) if 2 * so_far >= running[-1])
    return histogram[0][0] >= 0 and sum(value > max(10, 5 * median) for value, _ in histogram) >= _TAIL


def likely_marker(values: list[float]) -> float | None:
    """Of rising values, one that may stand for unrated: a lone negative with no mirror image, or a far-off 9 or 99."""
    if len(values) > 1 and values[0] < 0 <= values[1] and values[-1] != -values[0]:
        return values[0]
    return values[-1] if len(values) > 4 and values[-1] in (9, 99, 999) and values[-2] <= 0.6 * values[-1] else None


def with_room(scale: Scale) -> Scale:
    """What later ratings may be when the scale was inferred: a few that span 2 to 4 are still five-star ratings."""
    top = next((top for top in _USUAL_TOPS[:2] if 1 < scale.high <= top), scale.high)
    return Scale(min(scale.low, 1.0), float(top))
