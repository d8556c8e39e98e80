"""The results that read better in another shape than their rows."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from dbrec.cli.output import print_table, say
from dbrec.result import Result

if TYPE_CHECKING:
    from dbrec.evaluation.run import Evaluation

_MARKS = {"fallback": ("*", "fallback to the baseline"), "rated": ("r", "rated already, so not predicted")}


def print_predictions(result: Result, shown: Sequence[str]) -> None:
    """One row per item, and a column per method."""
    methods = list(dict.fromkeys(row["method"] for row in result))
    items: dict[Any, dict[str, Any]] = {}
    for row in result:
        value = f"{row['prediction']:.2f}" if isinstance(row["prediction"], float) else str(row["prediction"])
        items.setdefault(row["item_id"], dict(row))[row["method"]] = value + _MARKS.get(row["source"], ("",))[0]
    columns = [*shown, *methods]
    print_table(columns, [[item[name] for name in columns] for item in items.values()])
    for source in sorted({row["source"] for row in result} & _MARKS.keys()):
        say(" ".join(_MARKS[source]))


def print_explanation(result: Result) -> None:
    """What every row repeats goes below the table."""
    repeated = ("base", "prediction", "source", "score")
    columns = [name for name in result.columns if name not in repeated and any(row[name] is not None for row in result)]
    if len(columns) > 1:
        print_table(columns, [[row[name] for name in columns] for row in result])
    total = sum(row["contribution"] for row in result)
    if "score" in result.columns:
        print(f"score {total:.4f}")
    else:
        base, prediction, source = (result[0][name] for name in repeated[:3])
        print(f"base {base:.4f} + contributions {total:.4f} gives the prediction {prediction:.4f} ({source})")


def print_evaluation(result: "Evaluation") -> None:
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
