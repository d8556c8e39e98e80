"""The results that read better in another shape than their rows."""

from collections.abc import Sequence
from typing import Any

from dbrec.cli.output import plain, print_table, say
from dbrec.result import Result
lazy from dbrec.evaluation.run import Evaluation

_MOST_PARTS = 15
_MARKS = {"fallback": ("*", "a fallback, with little to go on"), "rated": ("r", "rated already, so not predicted")}


def print_predictions(result: Result, shown: Sequence[str]) -> None:
    """One row per item, and a column per method."""
    methods = list(dict.fromkeys(row["method"] for row in result))
    items: dict[Any, dict[str, Any]] = {}
    for row in result:
        value = f"{row['prediction']:.2f}" if isinstance(row["prediction"], float) else str(row["prediction"])
        value += _MARKS.get(row["source"], ("",))[0]
        if row.get("low") is not None and row["source"] != "rated":
            value += f" ({row['low']:.1f} to {row['high']:.1f})"
        items.setdefault(row["item_id"], dict(row))[row["method"]] = value
    columns = [*shown, *methods]
    print_table(columns, [[item[name] for name in columns] for item in items.values()])
    for source in sorted({row["source"] for row in result} & _MARKS.keys()):
        say(" ".join(_MARKS[source]))
    if any(row.get("low") is not None for row in result):
        say("In brackets: where 80% of such ratings fall.")


def print_explanation(result: Result) -> None:
    """What every row repeats goes below the table."""
    repeated = ("base", "prediction", "source", "score", "chance", "trend", "list_score", "because")
    columns = [name for name in result.columns if name not in repeated and any(row[name] is not None for row in result)]
    # Neighbors are few, and picked. Without them every rating has a row, and most add next to nothing.
    shown = (
        list(result)
        if "overlap" in columns
        else sorted(result, key=lambda row: -abs(row["contribution"]))[:_MOST_PARTS]
    )
    if len(columns) > 1:
        print_table(columns, [[row[name] for name in columns] for row in shown])
    total, first = sum(row["contribution"] for row in result), result[0] if result else {}
    if len(shown) < len(result):
        rest = total - sum(row["contribution"] for row in shown)
        print(f"{len(result) - len(shown):,} smaller contributions add {rest:.4f}. --csv shows them all.")
    if "score" in result.columns:
        factors = [f"{name} {first[name]:.2f}" for name in ("chance", "trend") if name in first]
        print(f"score {total:.4f}" + (f", which includes {' and '.join(factors)}" if factors else ""))
    else:
        base, prediction, source = (result[0][name] for name in repeated[:3])
        print(f"base {base:.4f} + contributions {total:.4f} gives the prediction {prediction:.4f} ({source})")
    if first.get("because") and first["list_score"] > 0:
        print(f"In lists it scores {first['list_score']:.4f}, most of all because of {plain(first['because'])}.")
    elif "because" in first:
        print("In lists, none of this user's ratings speaks for it.")


def print_evaluation(result: Evaluation) -> None:
    """Best first."""
    say(f"Tested on {result.protocol}.")
    rows = sorted(result, key=lambda row: (True, -row["ndcg"]) if row.get("ndcg") is not None else (False, row["rmse"]))
    for row in rows:
        row["gap to best (95%)"] = (
            None if row["best"] or row["gap_low"] is None else f"{row['gap_low']:+.4f} to {row['gap_high']:+.4f}"
        )
    hidden = ("best", "gap_low", "gap_high", "verdict")
    columns = [
        *(name for name in rows[0] if name not in hidden and any(row[name] is not None for row in rows)),
        "verdict",
    ]
    print_table(columns, [[row[name] for name in columns] for row in rows])
