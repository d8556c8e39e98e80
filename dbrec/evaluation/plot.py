"""Draws an evaluation: the methods with their intervals, or the error against a swept option."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from dbrec.errors import import_extra
from dbrec.evaluation.run import Evaluation
from dbrec.models.model import Model
from dbrec.result import check_output

_COLORS = {
    "best": "#1b7837",
    "within noise": "#e08214",
}
_OTHERWISE = "#4d4d4d"
_LABELS = {"rmse": "RMSE (lower is better)", "ndcg": "nDCG (higher is better)"}
Row = dict[str, Any]


def check_picture(path: str | PathLike[str]) -> Path:
    """Before the work starts."""
    import_extra("matplotlib", "plot")
    return check_output(path, (".png", ".svg", ".pdf"))


def draw(evaluation: Evaluation, methods: Sequence[Model], path: Path) -> None:
    figure = import_extra("matplotlib.figure", "plot").Figure(layout="constrained")
    panels: dict[str, dict[Model, Row]] = {}
    for method, row in zip(methods, evaluation, strict=True):
        panels.setdefault("rmse" if row.get("ndcg") is None else "ndcg", {})[method] = row
    heights = [12 if _swept(list(rows)) else len(rows) + 3 for rows in panels.values()]
    figure.set_size_inches(8, 0.6 + 0.27 * sum(heights))
    for axes, (metric, rows) in zip(
        figure.subplots(len(panels), squeeze=False, height_ratios=heights)[:, 0], panels.items(), strict=True
    ):
        if option := _swept(list(rows)):
            _draw_sweep(axes, rows, metric, option)
        else:
            _draw_ranking(axes, list(rows.values()), metric)
        axes.spines[["top", "right"]].set_visible(False)
    figure.suptitle(f"Tested on {evaluation.protocol}", parse_math=False)
    with evaluation.writing(path) as partial:
        figure.savefig(partial, dpi=120)


def _swept(methods: list[Model]) -> str | None:
    """The numeric option that takes the most values within one method, if any takes several."""
    values: dict[tuple[str, str], set[float]] = {}
    for method in methods:
        for option in (setting.partition("=")[0] for setting in method.settings):
            if type(value := getattr(method, option, None)) in (int, float) and value is not None:
                values.setdefault((method.name, option), set()).add(value)
    widest = max(values, key=lambda key: len(values[key]), default=None)
    return widest[1] if widest and len(values[widest]) > 1 else None


def _draw_ranking(axes: Any, rows: list[Row], metric: str) -> None:
    sign = 1 if metric == "rmse" else -1
    rows = sorted(rows, key=lambda row: -sign * row[metric])
    best = rows[-1][metric]
    for place, row in enumerate(rows):
        color = _COLORS.get(row["verdict"], _OTHERWISE)
        axes.plot(row[metric], place, "o", color=color, label=row["verdict"])
        if row["gap_low"] is not None:
            axes.hlines(place, best + sign * row["gap_low"], best + sign * row["gap_high"], color=color)
    axes.axvline(best, color=_COLORS["best"], linewidth=0.8, linestyle=":")
    axes.set_yticks(range(len(rows)), [row["method"] for row in rows])
    axes.set_ylim(-0.7, len(rows) - 0.3)
    axes.set_xlabel(f"{_LABELS[metric]}. Bars: 95% interval of the gap to the best")
    axes.grid(axis="y", alpha=0.2)
    handles, labels = axes.get_legend_handles_labels()
    legend = dict(zip(labels[::-1], handles[::-1], strict=True))
    axes.legend(legend.values(), legend.keys(), loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)


def _draw_sweep(axes: Any, rows: dict[Model, Row], metric: str, option: str) -> None:
    lines: dict[str, list[tuple[float | None, float]]] = {}
    for method, row in rows.items():
        others = [setting for setting in method.settings if not setting.startswith(f"{option}=")]
        swept = getattr(method, option) if len(others) < len(method.settings) else None
        lines.setdefault(":".join([method.name, *others]) + ("" if swept is not None else " "), []).append(
            (swept, row[metric])
        )
    for number, (label, points) in enumerate(lines.items()):
        if points[0][0] is None:
            axes.axhline(points[0][1], label=label, linestyle="--", color=f"C{number}")
        else:
            axes.plot(*zip(*sorted(points), strict=True), "o-", label=label, color=f"C{number}")
    values = sorted({value for points in lines.values() for value, _ in points if value is not None})
    if values[0] > 0 and values[-1] >= 8 * values[0]:
        axes.set_xscale("log")
        axes.minorticks_off()
    axes.set_xticks(values, [f"{value:g}" for value in values])
    axes.set(xlabel=option, ylabel=_LABELS[metric])
    axes.grid(alpha=0.2)
    axes.legend(frameon=False)
